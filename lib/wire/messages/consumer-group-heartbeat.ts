import { defineApi } from "../api";
import { array, int16, int32, nullable, since, string, struct, uuid, withDefault } from "../codec";

const topicPartitions = struct({ topicId: uuid, partitions: array(int32) });

/** The whole of the KIP-848 protocol. A null field means that it has not changed. */
export const ConsumerGroupHeartbeat = defineApi({
  key: 68,
  versions: { min: 0, max: 1, flexibleFrom: 0 },
  request: {
    groupId: string,
    memberId: string,
    memberEpoch: int32,
    instanceId: nullable(string),
    rackId: nullable(string),
    rebalanceTimeoutMs: withDefault(-1, int32),
    subscribedTopicNames: nullable(array(string)),
    subscribedTopicRegex: since(1, nullable(string)),
    serverAssignor: nullable(string),
    topicPartitions: nullable(array(struct({ topicId: uuid, partitions: array(int32) }))),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    errorMessage: nullable(string),
    memberId: nullable(string),
    memberEpoch: int32,
    heartbeatIntervalMs: int32,
    assignment: nullable(struct({ topicPartitions: array(topicPartitions) })),
  },
});
