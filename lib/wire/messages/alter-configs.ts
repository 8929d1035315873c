import { defineApi } from "../api";
import { array, boolean, int8, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Replaces all of a resource's overrides. `IncrementalAlterConfigs` leaves the others alone. */
export const AlterConfigs = defineApi({
  key: 33,
  versions: { min: 0, max: 2, flexibleFrom: 2 },
  request: {
    resources: array(
      struct({
        resourceType: int8,
        resourceName: string,
        configs: array(struct({ name: string, value: nullable(string) })),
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
