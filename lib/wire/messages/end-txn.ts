import { defineApi } from "../api";
import { boolean, int16, int32, int64, since, string, withDefault } from "../codec";

/** Commits or aborts a transaction. From version 5 every end gives the producer a new epoch. */
export const EndTxn = defineApi({
  key: 26,
  versions: { min: 0, max: 5, flexibleFrom: 3 },
  request: { transactionalId: string, producerId: int64, producerEpoch: int16, committed: boolean },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    producerId: since(5, withDefault(-1n, int64)),
    producerEpoch: since(5, withDefault(-1, int16)),
  },
});
