import { defineApi } from "../api";
import {
  array,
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

/** Appends one batch to each partition. With `acks` 0 there is no reply. */
export const Produce = defineApi({
  key: 0,
  versions: { min: 3, max: 13, flexibleFrom: 9 },
  request: {
    transactionalId: nullable(string),
    acks: int16,
    timeoutMs: int32,
    topicData: array(
      struct({
        name: until(12, string),
        topicId: since(13, uuid),
        partitionData: array(struct({ index: int32, records: nullable(records) })),
      }),
    ),
  },
  response: {
    responses: array(
      struct({
        name: until(12, string),
        topicId: since(13, uuid),
        partitionResponses: array(
          struct({
            index: int32,
            errorCode: int16,
            baseOffset: int64,
            logAppendTimeMs: withDefault(-1n, int64),
            logStartOffset: since(5, withDefault(-1n, int64)),
            recordErrors: since(
              8,
              array(struct({ batchIndex: int32, batchIndexErrorMessage: nullable(string) })),
            ),
            errorMessage: since(8, nullable(string)),
            currentLeader: since(
              10,
              tagged(0, struct({ leaderId: withDefault(-1, int32), leaderEpoch: withDefault(-1, int32) })),
            ),
          }),
        ),
      }),
    ),
    throttleTimeMs: withDefault(0, int32),
    nodeEndpoints: since(
      10,
      tagged(0, array(struct({ nodeId: int32, host: string, port: int32, rack: nullable(string) }))),
    ),
  },
});
