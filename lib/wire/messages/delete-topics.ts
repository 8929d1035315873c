import { defineApi } from "../api";
import { array, int16, int32, nullable, since, string, struct, until, uuid, withDefault } from "../codec";

/** Deletes topics by name or, from version 6, by id. */
export const DeleteTopics = defineApi({
  key: 20,
  versions: { min: 1, max: 6, flexibleFrom: 4 },
  request: {
    topics: since(6, array(struct({ name: nullable(string), topicId: uuid }))),
    topicNames: until(5, array(string)),
    timeoutMs: int32,
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    responses: array(
      struct({
        name: nullable(string, 6),
        topicId: since(6, uuid),
        errorCode: int16,
        errorMessage: since(5, nullable(string)),
      }),
    ),
  },
});
