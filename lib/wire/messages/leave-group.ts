import { defineApi } from "../api";
import { array, int16, int32, nullable, since, string, struct, until } from "../codec";

/** Removes members from a classic group without waiting for their sessions to end. */
export const LeaveGroup = defineApi({
  key: 13,
  versions: { min: 0, max: 5, flexibleFrom: 4 },
  request: {
    groupId: string,
    memberId: until(2, string),
    members: since(
      3,
      array(
        struct({ memberId: string, groupInstanceId: nullable(string), reason: since(5, nullable(string)) }),
      ),
    ),
  },
  response: {
    throttleTimeMs: since(1, int32),
    errorCode: int16,
    members: since(
      3,
      array(struct({ memberId: string, groupInstanceId: nullable(string), errorCode: int16 })),
    ),
  },
});
