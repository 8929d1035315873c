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
  uuid,
  withDefault,
} from "../codec";

const topicPartitions = struct({ topicId: uuid, topicName: string, partitions: array(int32) });

const assignment = struct({ topicPartitions: array(topicPartitions) });

/** Describes KIP-848 groups, with current and target assignments. */
export const ConsumerGroupDescribe = defineApi({
  key: 69,
  versions: { min: 0, max: 1, flexibleFrom: 0 },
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
            instanceId: nullable(string),
            rackId: nullable(string),
            memberEpoch: int32,
            clientId: string,
            clientHost: string,
            subscribedTopicNames: array(string),
            subscribedTopicRegex: nullable(string),
            assignment: assignment,
            targetAssignment: assignment,
            memberType: since(1, withDefault(-1, int8)),
          }),
        ),
        authorizedOperations: withDefault(-2147483648, int32),
      }),
    ),
  },
});
