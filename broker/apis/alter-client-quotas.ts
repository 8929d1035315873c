import { ErrorCode } from "@/lib/wire/errors";
import { AlterClientQuotas } from "@/lib/wire/messages";
import { Refusal } from "../refusal";
import { quotaKey } from "../security/quotas";
import { repeated } from "../system/maps";
import { defineHandler } from "./handler";
import { checkEntityTypes } from "./quota-entities";

const CLIENT_KEYS = [
  "producer_byte_rate",
  "consumer_byte_rate",
  "request_percentage",
  "controller_mutation_rate",
];
const IP_KEYS = ["connection_creation_rate"];
const WHOLE_NUMBER_KEYS = ["producer_byte_rate", "consumer_byte_rate", ...IP_KEYS];

const invalid = (message: string) => new Refusal(ErrorCode.InvalidRequest, message);

/** Each entity changes whole or not at all. Only the two byte rates are enforced. */
export const alterClientQuotas = defineHandler(
  AlterClientQuotas,
  async (request, { controller, metadata }, { rights }) => {
    const namedTwice = repeated(request.entries.map(({ entity }) => quotaKey(entity)));
    const results = await controller.changeEach(
      request.entries,
      ({ entity, ops }, draft) => {
        rights.demand("AlterConfigs", "Cluster");
        checkEntityTypes(entity, ErrorCode.InvalidRequest);
        const id = quotaKey(entity);
        if (entity.length === 0 || entity.some(({ entityName }) => entityName === ""))
          throw invalid("The entity is empty");
        if (namedTwice.has(id) || repeated(ops.map(({ key }) => key)).size > 0)
          throw invalid("An entity or a key is named twice");
        const values = { ...metadata.quota.get(id)?.values };
        for (const { key, value, remove } of ops) {
          if (remove) delete values[key];
          else values[key] = checked(key, value, entity[0]?.entityType === "ip" ? IP_KEYS : CLIENT_KEYS);
        }
        draft.put("quota", id, Object.keys(values).length > 0 ? { entity, values } : null);
      },
      request.validateOnly,
    );
    return { entries: results.map(({ item, ...outcome }) => ({ entity: item.entity, ...outcome })) };
  },
);

function checked(key: string, value: number, allowedKeys: string[]): number {
  if (!allowedKeys.includes(key)) throw invalid(`${key} is no quota for this entity`);
  if (!(value > 0 && Number.isFinite(value))) throw invalid(`${key} must be greater than 0`);
  if (WHOLE_NUMBER_KEYS.includes(key) && !(Number.isInteger(value) && value < 2 ** 63))
    throw invalid(`${key} must be a whole number that fits 64 bits`);
  return value;
}
