import { defineApi } from "../api";
import { array, boolean, bytes, int16, int32, nullable, since, string, struct, withDefault } from "../codec";

/** Describes classic groups. Groups of any other type are reported as dead. */
export const DescribeGroups = defineApi({
  key: 15,
  versions: { min: 0, max: 6, flexibleFrom: 5 },
  request: { groups: array(string), includeAuthorizedOperations: since(3, boolean) },
  response: {
    throttleTimeMs: since(1, int32),
    groups: array(
      struct({
        errorCode: int16,
        errorMessage: since(6, nullable(string)),
        groupId: string,
        groupState: string,
        protocolType: string,
        protocolData: string,
        members: array(
          struct({
            memberId: string,
            groupInstanceId: since(4, nullable(string)),
            clientId: string,
            clientHost: string,
            memberMetadata: bytes,
            memberAssignment: bytes,
          }),
        ),
        authorizedOperations: since(3, withDefault(-2147483648, int32)),
      }),
    ),
  },
});
