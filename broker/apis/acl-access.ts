import { ErrorCode } from "@/lib/wire/errors";
import type { Broker } from "../broker";
import { Refusal } from "../refusal";
import type { Call } from "./handler";

/** ACLs that nothing enforces would only look like protection, so they are refused. */
export function demandAclAccess(
  { authorizer }: Broker,
  { rights }: Call,
  operation: "Describe" | "Alter",
): void {
  rights.demand(operation, "Cluster");
  if (!authorizer.isEnabled)
    throw new Refusal(ErrorCode.SecurityDisabled, "No authorizer is set: see authorizer.class.name");
}
