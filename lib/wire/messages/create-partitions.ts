import { defineApi } from "../api";
import { array, boolean, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Grows a topic to a total of `count` partitions. */
export const CreatePartitions = defineApi({
  key: 37,
  versions: { min: 0, max: 3, flexibleFrom: 2 },
  request: {
    topics: array(
      struct({
        name: string,
        count: int32,
        assignments: nullable(array(struct({ brokerIds: array(int32) }))),
      }),
    ),
    timeoutMs: int32,
    validateOnly: boolean,
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    results: array(struct({ name: string, errorCode: int16, errorMessage: nullable(string) })),
  },
});
