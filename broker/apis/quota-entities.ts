import { ErrorCode } from "@/lib/wire/errors";
import { Refusal } from "../refusal";
import { repeated } from "../system/maps";

/** An entity is a user, a client id, both, or an address alone. */
export function checkEntityTypes(parts: { entityType: string }[], whenUnknown: ErrorCode): void {
  const types = parts.map(({ entityType }) => entityType);
  if (types.includes("") || repeated(types).size > 0 || (types.includes("ip") && types.length > 1)) {
    throw new Refusal(ErrorCode.InvalidRequest, "An entity is a user, a client id, both, or an ip alone");
  }
  const unknown = types.find((type) => !["user", "client-id", "ip"].includes(type));
  if (unknown) throw new Refusal(whenUnknown, `The entity type ${unknown} is unknown`);
}
