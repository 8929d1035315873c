import { defineApi } from "../api";
import { int16, int32, int64, nullable, since, string, withDefault } from "../codec";

/** Gets a producer id and epoch, and fences earlier holders of the transactional id. */
export const InitProducerId = defineApi({
  key: 22,
  versions: { min: 0, max: 5, flexibleFrom: 2 },
  request: {
    transactionalId: nullable(string),
    transactionTimeoutMs: int32,
    producerId: since(3, withDefault(-1n, int64)),
    producerEpoch: since(3, withDefault(-1, int16)),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: int16,
    producerId: withDefault(-1n, int64),
    producerEpoch: int16,
  },
});
