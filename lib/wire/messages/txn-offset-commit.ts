import { defineApi } from "../api";
import {
  array,
  int16,
  int32,
  int64,
  nullable,
  since,
  string,
  struct,
  until,
  uuid,
  withDefault,
} from "../codec";

/** Commits offsets that take effect only if their transaction does. */
export const TxnOffsetCommit = defineApi({
  key: 28,
  versions: { min: 0, max: 6, flexibleFrom: 3 },
  request: {
    transactionalId: string,
    groupId: string,
    producerId: int64,
    producerEpoch: int16,
    generationIdOrMemberEpoch: since(3, withDefault(-1, int32)),
    memberId: since(3, string),
    groupInstanceId: since(3, nullable(string)),
    topics: array(
      struct({
        name: until(5, string),
        topicId: since(6, uuid),
        partitions: array(
          struct({
            partitionIndex: int32,
            committedOffset: int64,
            committedLeaderEpoch: since(2, withDefault(-1, int32)),
            committedMetadata: nullable(string),
          }),
        ),
      }),
    ),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    topics: array(
      struct({
        name: until(5, string),
        topicId: since(6, uuid),
        partitions: array(struct({ partitionIndex: int32, errorCode: int16 })),
      }),
    ),
  },
});
