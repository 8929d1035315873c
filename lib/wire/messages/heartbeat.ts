import { defineApi } from "../api";
import { int16, int32, nullable, since, string } from "../codec";

/** Keeps a classic member's session alive, and tells it when to join again. */
export const Heartbeat = defineApi({
  key: 12,
  versions: { min: 0, max: 4, flexibleFrom: 4 },
  request: {
    groupId: string,
    generationId: int32,
    memberId: string,
    groupInstanceId: since(3, nullable(string)),
  },
  response: { throttleTimeMs: since(1, int32), errorCode: int16 },
});
