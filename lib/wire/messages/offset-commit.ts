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

/** Stores how far a group has read. */
export const OffsetCommit = defineApi({
  key: 8,
  versions: { min: 2, max: 10, flexibleFrom: 8 },
  request: {
    groupId: string,
    generationIdOrMemberEpoch: withDefault(-1, int32),
    memberId: string,
    groupInstanceId: since(7, nullable(string)),
    retentionTimeMs: until(4, withDefault(-1n, int64)),
    topics: array(
      struct({
        name: until(9, string),
        topicId: since(10, uuid),
        partitions: array(
          struct({
            partitionIndex: int32,
            committedOffset: int64,
            committedLeaderEpoch: since(6, withDefault(-1, int32)),
            committedMetadata: nullable(string),
          }),
        ),
      }),
    ),
  },
  response: {
    throttleTimeMs: since(3, int32),
    topics: array(
      struct({
        name: until(9, string),
        topicId: since(10, uuid),
        partitions: array(struct({ partitionIndex: int32, errorCode: int16 })),
      }),
    ),
  },
});
