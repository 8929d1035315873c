import { defineApi } from "../api";
import { array, boolean, int16, int32, int64, nullable, since, string, struct, withDefault } from "../codec";

/** Gives the size of each replica on the asked broker. Null topics mean all. */
export const DescribeLogDirs = defineApi({
  key: 35,
  versions: { min: 1, max: 5, flexibleFrom: 2 },
  request: { topics: nullable(array(struct({ topic: string, partitions: array(int32) }))) },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: since(3, int16),
    results: array(
      struct({
        errorCode: int16,
        logDir: string,
        topics: array(
          struct({
            name: string,
            partitions: array(
              struct({ partitionIndex: int32, partitionSize: int64, offsetLag: int64, isFutureKey: boolean }),
            ),
          }),
        ),
        totalBytes: since(4, withDefault(-1n, int64)),
        usableBytes: since(4, withDefault(-1n, int64)),
        isCordoned: since(5, boolean),
      }),
    ),
  },
});
