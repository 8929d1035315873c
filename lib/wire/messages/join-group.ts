import { defineApi } from "../api";
import { array, boolean, bytes, int16, int32, nullable, since, string, struct, withDefault } from "../codec";

/** Enters a classic group's rebalance. The reply waits until every member has joined. */
export const JoinGroup = defineApi({
  key: 11,
  versions: { min: 0, max: 9, flexibleFrom: 6 },
  request: {
    groupId: string,
    sessionTimeoutMs: int32,
    rebalanceTimeoutMs: since(1, withDefault(-1, int32)),
    memberId: string,
    groupInstanceId: since(5, nullable(string)),
    protocolType: string,
    protocols: array(struct({ name: string, metadata: bytes })),
    reason: since(8, nullable(string)),
  },
  response: {
    throttleTimeMs: since(2, int32),
    errorCode: int16,
    generationId: withDefault(-1, int32),
    protocolType: since(7, nullable(string)),
    protocolName: nullable(string, 7),
    leader: string,
    skipAssignment: since(9, boolean),
    memberId: string,
    members: array(
      struct({ memberId: string, groupInstanceId: since(5, nullable(string)), metadata: bytes }),
    ),
  },
});
