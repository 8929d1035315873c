import { defineApi } from "../api";
import {
  array,
  boolean,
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

/** Reads committed offsets: of one group up to version 7, of many after it. Null topics mean all. */
export const OffsetFetch = defineApi({
  key: 9,
  versions: { min: 1, max: 10, flexibleFrom: 6 },
  request: {
    groupId: until(7, string),
    topics: until(7, nullable(array(struct({ name: string, partitionIndexes: array(int32) })), 2)),
    groups: since(
      8,
      array(
        struct({
          groupId: string,
          memberId: since(9, nullable(string)),
          memberEpoch: since(9, withDefault(-1, int32)),
          topics: nullable(
            array(
              struct({ name: until(9, string), topicId: since(10, uuid), partitionIndexes: array(int32) }),
            ),
          ),
        }),
      ),
    ),
    requireStable: since(7, boolean),
  },
  response: {
    throttleTimeMs: since(3, int32),
    topics: until(
      7,
      array(
        struct({
          name: string,
          partitions: array(
            struct({
              partitionIndex: int32,
              committedOffset: int64,
              committedLeaderEpoch: since(5, withDefault(-1, int32)),
              metadata: nullable(string),
              errorCode: int16,
            }),
          ),
        }),
      ),
    ),
    errorCode: since(2, until(7, int16)),
    groups: since(
      8,
      array(
        struct({
          groupId: string,
          topics: array(
            struct({
              name: until(9, string),
              topicId: since(10, uuid),
              partitions: array(
                struct({
                  partitionIndex: int32,
                  committedOffset: int64,
                  committedLeaderEpoch: withDefault(-1, int32),
                  metadata: nullable(string),
                  errorCode: int16,
                }),
              ),
            }),
          ),
          errorCode: withDefault(0, int16),
        }),
      ),
    ),
  },
});
