import { defineApi } from "../api";
import { array, bytes, int16, int32, nullable, since, string, struct } from "../codec";

/** Carries the leader's assignment to each member of a classic group. */
export const SyncGroup = defineApi({
  key: 14,
  versions: { min: 0, max: 5, flexibleFrom: 4 },
  request: {
    groupId: string,
    generationId: int32,
    memberId: string,
    groupInstanceId: since(3, nullable(string)),
    protocolType: since(5, nullable(string)),
    protocolName: since(5, nullable(string)),
    assignments: array(struct({ memberId: string, assignment: bytes })),
  },
  response: {
    throttleTimeMs: since(1, int32),
    errorCode: int16,
    protocolType: since(5, nullable(string)),
    protocolName: since(5, nullable(string)),
    assignment: bytes,
  },
});
