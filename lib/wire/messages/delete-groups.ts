import { defineApi } from "../api";
import { array, int16, int32, nullable, since, string, struct, withDefault } from "../codec";

/** Deletes groups that have no members, with their offsets. */
export const DeleteGroups = defineApi({
  key: 42,
  versions: { min: 0, max: 3, flexibleFrom: 2 },
  request: { groupsNames: array(string) },
  response: {
    throttleTimeMs: withDefault(0, int32),
    results: array(struct({ groupId: string, errorCode: int16, errorMessage: since(3, nullable(string)) })),
  },
});
