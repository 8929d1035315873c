import { defineApi } from "../api";
import { array, boolean, float64, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Sets or removes quotas. */
export const AlterClientQuotas = defineApi({
  key: 49,
  versions: { min: 0, max: 1, flexibleFrom: 1 },
  request: {
    entries: array(
      struct({
        entity: array(struct({ entityType: string, entityName: nullable(string) })),
        ops: array(struct({ key: string, value: float64, remove: boolean })),
      }),
    ),
    validateOnly: boolean,
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    entries: array(
      struct({
        errorCode: int16,
        errorMessage: nullable(string),
        entity: array(struct({ entityType: string, entityName: nullable(string) })),
      }),
    ),
  },
});
