import { defineApi } from "../api";
import { array, int16, int32, int64, nullable, since, string, struct, uuid, withDefault } from "../codec";

/** Gives the offset from which a share group has records left to deliver. */
export const DescribeShareGroupOffsets = defineApi({
  key: 90,
  versions: { min: 0, max: 1, flexibleFrom: 0 },
  request: {
    groups: array(
      struct({
        groupId: string,
        topics: nullable(array(struct({ topicName: string, partitions: array(int32) }))),
      }),
    ),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    groups: array(
      struct({
        groupId: string,
        topics: array(
          struct({
            topicName: string,
            topicId: uuid,
            partitions: array(
              struct({
                partitionIndex: int32,
                startOffset: int64,
                leaderEpoch: int32,
                lag: since(1, withDefault(-1n, int64)),
                errorCode: int16,
                errorMessage: nullable(string),
              }),
            ),
          }),
        ),
        errorCode: int16,
        errorMessage: nullable(string),
      }),
    ),
  },
});
