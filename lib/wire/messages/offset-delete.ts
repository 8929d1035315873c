import { defineApi } from "../api";
import { array, int16, int32, string, struct, withDefault } from "../codec";

/** Removes a group's offsets for topics that it no longer reads. */
export const OffsetDelete = defineApi({
  key: 47,
  versions: { min: 0, max: 0 },
  request: {
    groupId: string,
    topics: array(struct({ name: string, partitions: array(struct({ partitionIndex: int32 })) })),
  },
  response: {
    errorCode: int16,
    throttleTimeMs: withDefault(0, int32),
    topics: array(
      struct({ name: string, partitions: array(struct({ partitionIndex: int32, errorCode: int16 })) }),
    ),
  },
});
