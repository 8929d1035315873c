import { defineApi } from "../api";
import { array, int16, int32, nullable, string, struct, withDefault } from "../codec";

/** Lists the replica moves that are under way. */
export const ListPartitionReassignments = defineApi({
  key: 46,
  versions: { min: 0, max: 0, flexibleFrom: 0 },
  request: {
    timeoutMs: withDefault(60000, int32),
    topics: nullable(array(struct({ name: string, partitionIndexes: array(int32) }))),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    errorMessage: nullable(string),
    topics: array(
      struct({
        name: string,
        partitions: array(
          struct({
            partitionIndex: int32,
            replicas: array(int32),
            addingReplicas: array(int32),
            removingReplicas: array(int32),
          }),
        ),
      }),
    ),
  },
});
