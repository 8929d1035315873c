import { defineApi } from "../api";
import { array, boolean, int16, int32, nullable, string, struct, uuid, withDefault } from "../codec";

const topicPartitions = struct({ topicId: uuid, topicName: string, partitions: array(int32) });

const assignment = struct({ topicPartitions: array(topicPartitions) });

/** Describes share groups. */
export const ShareGroupDescribe = defineApi({
  key: 77,
  versions: { min: 1, max: 1, flexibleFrom: 0 },
  request: { groupIds: array(string), includeAuthorizedOperations: boolean },
  response: {
    throttleTimeMs: withDefault(0, int32),
    groups: array(
      struct({
        errorCode: int16,
        errorMessage: nullable(string),
        groupId: string,
        groupState: string,
        groupEpoch: int32,
        assignmentEpoch: int32,
        assignorName: string,
        members: array(
          struct({
            memberId: string,
            rackId: nullable(string),
            memberEpoch: int32,
            clientId: string,
            clientHost: string,
            subscribedTopicNames: array(string),
            assignment: assignment,
          }),
        ),
        authorizedOperations: withDefault(-2147483648, int32),
      }),
    ),
  },
});
