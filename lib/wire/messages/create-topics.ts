import { defineApi } from "../api";
import {
  array,
  boolean,
  int8,
  int16,
  int32,
  nullable,
  since,
  string,
  struct,
  tagged,
  uuid,
  withDefault,
} from "../codec";

/** Creates topics. A count of -1 takes the broker's default. */
export const CreateTopics = defineApi({
  key: 19,
  versions: { min: 2, max: 7, flexibleFrom: 5 },
  request: {
    topics: array(
      struct({
        name: string,
        numPartitions: int32,
        replicationFactor: int16,
        assignments: array(struct({ partitionIndex: int32, brokerIds: array(int32) })),
        configs: array(struct({ name: string, value: nullable(string) })),
      }),
    ),
    timeoutMs: withDefault(60000, int32),
    validateOnly: withDefault(false, boolean),
  },
  response: {
    throttleTimeMs: withDefault(0, int32),
    topics: array(
      struct({
        name: string,
        topicId: since(7, uuid),
        errorCode: int16,
        errorMessage: nullable(string),
        topicConfigErrorCode: since(5, tagged(0, int16)),
        numPartitions: since(5, withDefault(-1, int32)),
        replicationFactor: since(5, withDefault(-1, int16)),
        configs: since(
          5,
          nullable(
            array(
              struct({
                name: string,
                value: nullable(string),
                readOnly: boolean,
                configSource: withDefault(-1, int8),
                isSensitive: boolean,
              }),
            ),
          ),
        ),
      }),
    ),
  },
});
