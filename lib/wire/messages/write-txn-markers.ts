import { defineApi } from "../api";
import { array, boolean, int8, int16, int32, int64, since, string, struct } from "../codec";

/** Writes commit or abort markers. Admin tools use it to abort a hung transaction. */
export const WriteTxnMarkers = defineApi({
  key: 27,
  versions: { min: 1, max: 2, flexibleFrom: 1 },
  request: {
    markers: array(
      struct({
        producerId: int64,
        producerEpoch: int16,
        transactionResult: boolean,
        topics: array(struct({ name: string, partitionIndexes: array(int32) })),
        coordinatorEpoch: int32,
        transactionVersion: since(2, int8),
      }),
    ),
  },
  response: {
    markers: array(
      struct({
        producerId: int64,
        topics: array(
          struct({ name: string, partitions: array(struct({ partitionIndex: int32, errorCode: int16 })) }),
        ),
      }),
    ),
  },
});
