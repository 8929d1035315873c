import { ErrorCode } from "@/lib/wire/errors";
import { ConsumerGroupDescribe } from "@/lib/wire/messages";
import { type PartitionKey, topicsOf } from "../groups/assignors";
import { attempt, Refusal } from "../refusal";
import { uniqueBy } from "../system/maps";
import { defineHandler } from "./handler";

const MemberType = { Classic: 0, Consumer: 1 };
const UNDESCRIBED = { groupState: "", groupEpoch: 0, assignmentEpoch: 0, assignorName: "", members: [] };

/** A classic group is not found here, which tells an admin client to ask DescribeGroups. */
export const consumerGroupDescribe = defineHandler(
  ConsumerGroupDescribe,
  (request, { groups, metadata }, { rights }) => {
    const withNames = (keys: Iterable<PartitionKey>) => ({
      topicPartitions: topicsOf(keys).flatMap((topic) => {
        const topicName = metadata.topic.get(topic.topicId)?.name;
        if (topicName === undefined) return [];
        if (!rights.may("Describe", "Topic", topicName))
          throw new Refusal(ErrorCode.TopicAuthorizationFailed);
        return { ...topic, topicName };
      }),
    });
    const describe = (groupId: string) => {
      rights.demand("Describe", "Group", groupId);
      if (groupId === "") throw new Refusal(ErrorCode.InvalidGroupId);
      const group = groups.find(groupId);
      if (group?.type !== "consumer")
        throw new Refusal(ErrorCode.GroupIdNotFound, `There is no consumer group ${groupId}`);
      return {
        groupState: group.state,
        groupEpoch: group.epoch,
        assignmentEpoch: group.assignmentEpoch,
        assignorName: group.assignorName,
        members: Array.from(group.members.values(), ({ memberId, subscription, progress, target }) => ({
          ...subscription,
          memberId,
          memberEpoch: progress.memberEpoch,
          subscribedTopicRegex: subscription.subscribedTopicRegex ?? "",
          assignment: withNames(progress.assigned.keys()),
          targetAssignment: withNames(target),
          memberType: subscription.classicMemberMetadata ? MemberType.Classic : MemberType.Consumer,
        })),
        authorizedOperations: rights.operationBits(request.includeAuthorizedOperations, "Group", groupId),
      };
    };
    return {
      groups: uniqueBy(request.groupIds).map((groupId) => ({
        groupId,
        ...UNDESCRIBED,
        ...attempt(() => describe(groupId)),
      })),
    };
  },
);
