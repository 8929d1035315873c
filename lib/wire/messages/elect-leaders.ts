import { defineApi } from "../api";
import { array, int8, int16, int32, nullable, since, string, struct, withDefault } from "../codec";

/** Makes the preferred replica the leader or, by an unclean election, any that is alive. */
export const ElectLeaders = defineApi({
  key: 43,
  versions: { min: 0, max: 2, flexibleFrom: 2 },
  request: {
    electionType: since(1, int8),
    topicPartitions: nullable(array(struct({ topic: string, partitions: array(int32) }))),
    timeoutMs: withDefault(60000, int32),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    errorCode: since(1, int16),
    replicaElectionResults: array(
      struct({
        topic: string,
        partitionResult: array(
          struct({ partitionId: int32, errorCode: int16, errorMessage: nullable(string) }),
        ),
      }),
    ),
  },
});
