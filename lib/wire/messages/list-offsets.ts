import { defineApi } from "../api";
import { array, int8, int16, int32, int64, since, string, struct, withDefault } from "../codec";

/** Finds an offset by time, or by one of the negative timestamps in `OffsetTimestamp`. */
export const ListOffsets = defineApi({
  key: 2,
  versions: { min: 1, max: 11, flexibleFrom: 6 },
  request: {
    replicaId: int32,
    isolationLevel: since(2, int8),
    topics: array(
      struct({
        name: string,
        partitions: array(
          struct({
            partitionIndex: int32,
            currentLeaderEpoch: since(4, withDefault(-1, int32)),
            timestamp: int64,
          }),
        ),
      }),
    ),
    timeoutMs: since(10, int32),
  },
  response: {
    throttleTimeMs: since(2, int32),
    topics: array(
      struct({
        name: string,
        partitions: array(
          struct({
            partitionIndex: int32,
            errorCode: int16,
            timestamp: withDefault(-1n, int64),
            offset: withDefault(-1n, int64),
            leaderEpoch: since(4, withDefault(-1, int32)),
          }),
        ),
      }),
    ),
  },
});
