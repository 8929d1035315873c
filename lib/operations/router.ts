import type { Router } from "@orpc/server";
import type { Contract } from "@/lib/contract";
import { acls } from "./acls";
import { alerts, silences } from "./alerts";
import { alertChannels } from "./alerts/channels";
import { alertRules } from "./alerts/rules";
import { audit } from "./audit-log";
import { auth } from "./auth";
import { brokers } from "./brokers";
import { clusters } from "./clusters";
import { connections } from "./connections";
import { connectors } from "./connectors";
import type { Context } from "./context";
import { demo } from "./demo";
import { groups } from "./groups";
import { health } from "./health";
import { history } from "./history";
import { lag } from "./lag";
import { masking } from "./masking";
import { messages } from "./messages";
import { offsets } from "./offsets";
import { overview } from "./overview";
import { quorum } from "./quorum";
import { quotas } from "./quotas";
import { reassignments } from "./reassignments";
import { reference } from "./reference";
import { schemas } from "./schemas";
import { scramUsers } from "./scram-users";
import { sql } from "./sql";
import { tokens } from "./tokens";
import { topics } from "./topics";
import { transactions } from "./transactions";
import { transfers } from "./transfers";
import { users } from "./users";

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
  lag,
  demo,
  history,
  alerts,
  alertRules,
  alertChannels,
  silences,
  messages,
  masking,
  transfers,
  sql,
  schemas,
  connectors,
  offsets,
  acls,
  scramUsers,
  quotas,
  transactions,
  users,
  tokens,
  audit,
  reference,
} satisfies Router<Contract, Context>;
