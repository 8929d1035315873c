import type {
  ContractRouterClient,
  InferContractRouterInputs,
  InferContractRouterOutputs,
} from "@orpc/contract";
import { alertChannels } from "./alert-channels";
import { alertRules } from "./alert-rules";
import { alerts, silences } from "./alerts";
import { auth } from "./auth";
import { brokers } from "./brokers";
import { clusters } from "./clusters";
import { connections } from "./connections";
import { demo } from "./demo";
import { groups } from "./groups";
import { health } from "./health";
import { history } from "./history";
import { overview } from "./overview";
import { quorum } from "./quorum";
import { reassignments } from "./reassignments";
import { topics } from "./topics";

/** The table of operations. */
export const contract = {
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
};

export type Contract = typeof contract;
export type Api = ContractRouterClient<Contract>;
/** Such as `Inputs["history"]["series"]`. */
export type Inputs = InferContractRouterInputs<Contract>;
export type Outputs = InferContractRouterOutputs<Contract>;
