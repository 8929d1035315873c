import { defineApi } from "../api";
import {
  array,
  boolean,
  int16,
  int32,
  nullable,
  since,
  string,
  struct,
  until,
  uuid,
  withDefault,
} from "../codec";

/** Lists brokers, topics and leaders. It creates unknown topics unless `allowAutoTopicCreation` is off. */
export const Metadata = defineApi({
  key: 3,
  versions: { min: 0, max: 13, flexibleFrom: 9 },
  request: {
    topics: nullable(array(struct({ topicId: since(10, uuid), name: nullable(string, 10) })), 1),
    allowAutoTopicCreation: since(4, withDefault(true, boolean)),
    includeClusterAuthorizedOperations: since(8, until(10, boolean)),
    includeTopicAuthorizedOperations: since(8, boolean),
  },
  response: {
    throttleTimeMs: since(3, int32),
    brokers: array(struct({ nodeId: int32, host: string, port: int32, rack: since(1, nullable(string)) })),
    clusterId: since(2, nullable(string)),
    controllerId: since(1, withDefault(-1, int32)),
    topics: array(
      struct({
        errorCode: int16,
        name: nullable(string, 12),
        topicId: since(10, uuid),
        isInternal: since(1, boolean),
        partitions: array(
          struct({
            errorCode: int16,
            partitionIndex: int32,
            leaderId: int32,
            leaderEpoch: since(7, withDefault(-1, int32)),
            replicaNodes: array(int32),
            isrNodes: array(int32),
            offlineReplicas: since(5, array(int32)),
          }),
        ),
        topicAuthorizedOperations: since(8, withDefault(-2147483648, int32)),
      }),
    ),
    clusterAuthorizedOperations: since(8, until(10, withDefault(-2147483648, int32))),
    errorCode: since(13, int16),
  },
});
