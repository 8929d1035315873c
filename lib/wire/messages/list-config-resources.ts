import { defineApi } from "../api";
import { array, int8, int16, int32, since, string, struct, withDefault } from "../codec";

/** Lists the resources that have settings. */
export const ListConfigResources = defineApi({
  key: 74,
  versions: { min: 0, max: 1, flexibleFrom: 0 },
  request: { resourceTypes: since(1, array(int8)) },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    configResources: array(struct({ resourceName: string, resourceType: since(1, withDefault(16, int8)) })),
  },
});
