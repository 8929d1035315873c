import type { Router } from "@orpc/server";
import type { Contract } from "@/lib/contract";
import { alerts, silences } from "./alerts";
import { alertChannels } from "./alerts/channels";
import { alertRules } from "./alerts/rules";
import { auth } from "./auth";
import { brokers } from "./brokers";
import { clusters } from "./clusters";
import { connections } from "./connections";
import type { Context } from "./context";
import { demo } from "./demo";
import { groups } from "./groups";
import { health } from "./health";
import { history } from "./history";
import { overview } from "./overview";
import { quorum } from "./quorum";
import { reassignments } from "./reassignments";
import { topics } from "./topics";

export const router = {
  auth,
  clusters,
  connections,
  overview,
  brokers,
  health,
  quorum,
  reassignments,
  topics,
  groups,
  demo,
  history,
  alerts,
  alertRules,
  alertChannels,
  silences,
} satisfies Router<Contract, Context>;
