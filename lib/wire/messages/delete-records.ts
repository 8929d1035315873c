import { defineApi } from "../api";
import { array, int16, int32, int64, string, struct, withDefault } from "../codec";

/** Moves a partition's start forward. Offset -1 stands for the high watermark. */
export const DeleteRecords = defineApi({
  key: 21,
  versions: { min: 0, max: 2, flexibleFrom: 2 },
  request: {
    topics: array(
      struct({ name: string, partitions: array(struct({ partitionIndex: int32, offset: int64 })) }),
    ),
    timeoutMs: int32,
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    topics: array(
      struct({
        name: string,
        partitions: array(struct({ partitionIndex: int32, lowWatermark: int64, errorCode: int16 })),
      }),
    ),
  },
});
