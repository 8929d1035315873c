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
import { demo } from "./demo";
import { groups } from "./groups";
import { history } from "./history";
import { overview } from "./overview";
import { topics } from "./topics";

/** The table of operations. */
export const contract = {
  auth,
  clusters,
  overview,
  brokers,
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
