import { defineApi } from "../api";
import { array, int16, int32, int64, since, string, struct, withDefault } from "../codec";

/** Tells where a leader epoch ended, so that a reader can notice truncation. */
export const OffsetForLeaderEpoch = defineApi({
  key: 23,
  versions: { min: 2, max: 4, flexibleFrom: 4 },
  request: {
    replicaId: since(3, withDefault(-2, int32)),
    topics: array(
      struct({
        topic: string,
        partitions: array(
          struct({ partition: int32, currentLeaderEpoch: withDefault(-1, int32), leaderEpoch: int32 }),
        ),
      }),
    ),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    topics: array(
      struct({
        topic: string,
        partitions: array(
          struct({
            errorCode: int16,
            partition: int32,
            leaderEpoch: withDefault(-1, int32),
            endOffset: withDefault(-1n, int64),
          }),
        ),
      }),
    ),
  },
});
