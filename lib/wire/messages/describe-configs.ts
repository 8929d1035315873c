import { defineApi } from "../api";
import { array, boolean, int8, int16, int32, nullable, since, string, struct, withDefault } from "../codec";

/** Reads settings, each with the place that its value comes from. */
export const DescribeConfigs = defineApi({
  key: 32,
  versions: { min: 1, max: 4, flexibleFrom: 4 },
  request: {
    resources: array(
      struct({ resourceType: int8, resourceName: string, configurationKeys: nullable(array(string)) }),
    ),
    includeSynonyms: withDefault(false, boolean),
    includeDocumentation: since(3, boolean),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    results: array(
      struct({
        errorCode: int16,
        errorMessage: nullable(string),
        resourceType: int8,
        resourceName: string,
        configs: array(
          struct({
            name: string,
            value: nullable(string),
            readOnly: boolean,
            configSource: withDefault(-1, int8),
            isSensitive: boolean,
            synonyms: array(struct({ name: string, value: nullable(string), source: int8 })),
            configType: since(3, int8),
            documentation: since(3, nullable(string)),
          }),
        ),
      }),
    ),
  },
});
