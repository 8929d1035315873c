import { defineApi } from "../api";
import { array, int16, int32, int64, string, struct, withDefault } from "../codec";

/** Gives the state and the partitions of transactional ids. */
export const DescribeTransactions = defineApi({
  key: 65,
  versions: { min: 0, max: 0, flexibleFrom: 0 },
  request: { transactionalIds: array(string) },
  response: {
    throttleTimeMs: withDefault(0, int32),
    transactionStates: array(
      struct({
        errorCode: int16,
        transactionalId: string,
        transactionState: string,
        transactionTimeoutMs: int32,
        transactionStartTimeMs: int64,
        producerId: int64,
        producerEpoch: int16,
        topics: array(struct({ topic: string, partitions: array(int32) })),
      }),
    ),
  },
});
