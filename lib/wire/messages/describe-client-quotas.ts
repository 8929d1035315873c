import { defineApi } from "../api";
import { array, boolean, float64, int8, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Lists quotas by user and client id. A null name is the default entity. */
export const DescribeClientQuotas = defineApi({
  key: 48,
  versions: { min: 0, max: 1, flexibleFrom: 1 },
  request: {
    components: array(struct({ entityType: string, matchType: int8, match: nullable(string) })),
    strict: boolean,
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    errorMessage: nullable(string),
    entries: nullable(
      array(
        struct({
          entity: array(struct({ entityType: string, entityName: nullable(string) })),
          values: array(struct({ key: string, value: float64 })),
        }),
      ),
    ),
  },
});
