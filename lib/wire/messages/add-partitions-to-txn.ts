import { defineApi } from "../api";
import { array, boolean, int16, int32, int64, since, string, struct, until, withDefault } from "../codec";

const topic = struct({ name: string, partitions: array(int32) });

const partitionResult = struct({ partitionIndex: int32, partitionErrorCode: int16 });

const topicResult = struct({ name: string, resultsByPartition: array(partitionResult) });

/** Enrols partitions in a transaction. Versions 4 and 5 are for brokers, not clients. */
export const AddPartitionsToTxn = defineApi({
  key: 24,
  versions: { min: 0, max: 5, flexibleFrom: 3 },
  request: {
    transactions: since(
      4,
      array(
        struct({
          transactionalId: string,
          producerId: int64,
          producerEpoch: int16,
          verifyOnly: withDefault(false, boolean),
          topics: array(topic),
        }),
      ),
    ),
    v3AndBelowTransactionalId: until(3, string),
    v3AndBelowProducerId: until(3, int64),
    v3AndBelowProducerEpoch: until(3, int16),
    v3AndBelowTopics: until(3, array(topic)),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: since(4, int16),
    resultsByTransaction: since(
      4,
      array(struct({ transactionalId: string, topicResults: array(topicResult) })),
    ),
    resultsByTopicV3AndBelow: until(3, array(topicResult)),
  },
});
