import { defineApi } from "../api";
import { array, int16, int32, since, string, struct } from "../codec";

/** Lists the groups that the asked broker coordinates. */
export const ListGroups = defineApi({
  key: 16,
  versions: { min: 0, max: 5, flexibleFrom: 3 },
  request: { statesFilter: since(4, array(string)), typesFilter: since(5, array(string)) },
  response: {
    throttleTimeMs: since(1, int32),
    errorCode: int16,
    groups: array(
      struct({
        groupId: string,
        protocolType: string,
        groupState: since(4, string),
        groupType: since(5, string),
      }),
    ),
  },
});
