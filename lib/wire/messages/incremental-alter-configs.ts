import { defineApi } from "../api";
import { array, boolean, int8, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Changes single overrides, all or nothing for each resource. */
export const IncrementalAlterConfigs = defineApi({
  key: 44,
  versions: { min: 0, max: 1, flexibleFrom: 1 },
  request: {
    resources: array(
      struct({
        resourceType: int8,
        resourceName: string,
        configs: array(struct({ name: string, configOperation: int8, value: nullable(string) })),
      }),
    ),
    validateOnly: boolean,
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    responses: array(
      struct({ errorCode: int16, errorMessage: nullable(string), resourceType: int8, resourceName: string }),
    ),
  },
});
