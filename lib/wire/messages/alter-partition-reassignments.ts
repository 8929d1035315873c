import { defineApi } from "../api";
import { array, boolean, int16, int32, nullable, since, string, struct, withDefault } from "../codec";

/** Moves partitions to other replicas. Null replicas call a move off. */
export const AlterPartitionReassignments = defineApi({
  key: 45,
  versions: { min: 0, max: 1, flexibleFrom: 0 },
  request: {
    timeoutMs: withDefault(60000, int32),
    allowReplicationFactorChange: since(1, withDefault(true, boolean)),
    topics: array(
      struct({
        name: string,
        partitions: array(struct({ partitionIndex: int32, replicas: nullable(array(int32)) })),
      }),
    ),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    allowReplicationFactorChange: since(1, withDefault(true, boolean)),
    errorCode: int16,
    errorMessage: nullable(string),
    responses: array(
      struct({
        name: string,
        partitions: array(
          struct({ partitionIndex: int32, errorCode: int16, errorMessage: nullable(string) }),
        ),
      }),
    ),
  },
});
