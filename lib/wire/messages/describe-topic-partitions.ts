import { defineApi } from "../api";
import { array, boolean, int16, int32, nullable, string, struct, uuid, withDefault } from "../codec";

/** Describes topics in pages of partitions. It never creates a topic. */
export const DescribeTopicPartitions = defineApi({
  key: 75,
  versions: { min: 0, max: 0, flexibleFrom: 0 },
  request: {
    topics: array(struct({ name: string })),
    responsePartitionLimit: withDefault(2000, int32),
    cursor: nullable(struct({ topicName: string, partitionIndex: int32 })),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    topics: array(
      struct({
        errorCode: int16,
        name: nullable(string),
        topicId: uuid,
        isInternal: withDefault(false, boolean),
        partitions: array(
          struct({
            errorCode: int16,
            partitionIndex: int32,
            leaderId: int32,
            leaderEpoch: withDefault(-1, int32),
            replicaNodes: array(int32),
            isrNodes: array(int32),
            eligibleLeaderReplicas: nullable(array(int32)),
            lastKnownElr: nullable(array(int32)),
            offlineReplicas: array(int32),
          }),
        ),
        topicAuthorizedOperations: withDefault(-2147483648, int32),
      }),
    ),
    nextCursor: nullable(struct({ topicName: string, partitionIndex: int32 })),
  },
});
