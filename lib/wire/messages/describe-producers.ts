import { defineApi } from "../api";
import { array, int16, int32, int64, nullable, string, struct, withDefault } from "../codec";

/** Lists the producers that a partition remembers, with their open transactions. */
export const DescribeProducers = defineApi({
  key: 61,
  versions: { min: 0, max: 0, flexibleFrom: 0 },
  request: { topics: array(struct({ name: string, partitionIndexes: array(int32) })) },
  response: {
    throttleTimeMs: withDefault(0, int32),
    topics: array(
      struct({
        name: string,
        partitions: array(
          struct({
            partitionIndex: int32,
            errorCode: int16,
            errorMessage: nullable(string),
            activeProducers: array(
              struct({
                producerId: int64,
                producerEpoch: int32,
                lastSequence: withDefault(-1, int32),
                lastTimestamp: withDefault(-1n, int64),
                coordinatorEpoch: int32,
                currentTxnStartOffset: withDefault(-1n, int64),
              }),
            ),
          }),
        ),
      }),
    ),
  },
});
