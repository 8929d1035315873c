import { defineApi } from "../api";
import { array, int8, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Adds ACLs. */
export const CreateAcls = defineApi({
  key: 30,
  versions: { min: 1, max: 3, flexibleFrom: 2 },
  request: {
    creations: array(
      struct({
        resourceType: int8,
        resourceName: string,
        resourcePatternType: withDefault(3, int8),
        principal: string,
        host: string,
        operation: int8,
        permissionType: int8,
      }),
    ),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    results: array(struct({ errorCode: int16, errorMessage: nullable(string) })),
  },
});
