import type {
  ContractRouterClient,
  InferContractRouterInputs,
  InferContractRouterOutputs,
} from "@orpc/contract";
import { auth } from "./auth";
import { history } from "./history";

/** The table of operations. */
export const contract = {
  auth,
  history,
};

export type Contract = typeof contract;
export type Api = ContractRouterClient<Contract>;
/** Such as `Inputs["history"]["series"]`. */
export type Inputs = InferContractRouterInputs<Contract>;
export type Outputs = InferContractRouterOutputs<Contract>;
