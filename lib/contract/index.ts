import type {
  ContractRouterClient,
  InferContractRouterInputs,
  InferContractRouterOutputs,
} from "@orpc/contract";
import { acls } from "./acls";
import { alertChannels } from "./alert-channels";
import { alertRules } from "./alert-rules";
import { alerts, silences } from "./alerts";
import { audit } from "./audit";
import { auth } from "./auth";
import { brokers } from "./brokers";
import { clusters } from "./clusters";
import { connections } from "./connections";
import { connectors } from "./connectors";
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
};

export type Contract = typeof contract;
export type Api = ContractRouterClient<Contract>;
/** Such as `Inputs["history"]["series"]`. */
export type Inputs = InferContractRouterInputs<Contract>;
export type Outputs = InferContractRouterOutputs<Contract>;
