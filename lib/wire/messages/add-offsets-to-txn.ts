import { defineApi } from "../api";
import { int16, int32, int64, string, withDefault } from "../codec";

/** Enrols a group's offsets in a transaction. */
export const AddOffsetsToTxn = defineApi({
  key: 25,
  versions: { min: 0, max: 4, flexibleFrom: 3 },
  request: { transactionalId: string, producerId: int64, producerEpoch: int16, groupId: string },
  response: { throttleTimeMs: withDefault(0, int32), errorCode: int16 },
});
