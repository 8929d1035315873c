import { defineApi } from "../api";
import {
  array,
  int8,
  int16,
  int32,
  int64,
  nullable,
  records,
  since,
  string,
  struct,
  tagged,
  until,
  uuid,
  withDefault,
} from "../codec";

/** Reads batches as they are stored, waiting up to `maxWaitMs` for `minBytes` of them. */
export const Fetch = defineApi({
  key: 1,
  versions: { min: 4, max: 18, flexibleFrom: 12 },
  request: {
    clusterId: since(12, tagged(0, nullable(string))),
    replicaId: until(14, withDefault(-1, int32)),
    replicaState: since(
      15,
      tagged(1, struct({ replicaId: withDefault(-1, int32), replicaEpoch: withDefault(-1n, int64) })),
    ),
    maxWaitMs: int32,
    minBytes: int32,
    maxBytes: withDefault(0x7fffffff, int32),
    isolationLevel: withDefault(0, int8),
    sessionId: since(7, int32),
    sessionEpoch: since(7, withDefault(-1, int32)),
    topics: array(
      struct({
        topic: until(12, string),
        topicId: since(13, uuid),
        partitions: array(
          struct({
            partition: int32,
            currentLeaderEpoch: since(9, withDefault(-1, int32)),
            fetchOffset: int64,
            lastFetchedEpoch: since(12, withDefault(-1, int32)),
            logStartOffset: since(5, withDefault(-1n, int64)),
            partitionMaxBytes: int32,
            replicaDirectoryId: since(17, tagged(0, uuid)),
            highWatermark: since(18, tagged(1, withDefault(9223372036854775807n, int64))),
          }),
        ),
      }),
    ),
    forgottenTopicsData: since(
      7,
      array(struct({ topic: until(12, string), topicId: since(13, uuid), partitions: array(int32) })),
    ),
    rackId: since(11, string),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: since(7, int16),
    sessionId: since(7, int32),
    responses: array(
      struct({
        topic: until(12, string),
        topicId: since(13, uuid),
        partitions: array(
          struct({
            partitionIndex: int32,
            errorCode: int16,
            highWatermark: int64,
            lastStableOffset: withDefault(-1n, int64),
            logStartOffset: since(5, withDefault(-1n, int64)),
            divergingEpoch: since(
              12,
              tagged(0, struct({ epoch: withDefault(-1, int32), endOffset: withDefault(-1n, int64) })),
            ),
            currentLeader: since(
              12,
              tagged(1, struct({ leaderId: withDefault(-1, int32), leaderEpoch: withDefault(-1, int32) })),
            ),
            snapshotId: since(
              12,
              tagged(2, struct({ endOffset: withDefault(-1n, int64), epoch: withDefault(-1, int32) })),
            ),
            abortedTransactions: nullable(array(struct({ producerId: int64, firstOffset: int64 }))),
            preferredReadReplica: since(11, withDefault(-1, int32)),
            records: nullable(records),
          }),
        ),
      }),
    ),
    nodeEndpoints: since(
      16,
      tagged(0, array(struct({ nodeId: int32, host: string, port: int32, rack: nullable(string) }))),
    ),
  },
});
