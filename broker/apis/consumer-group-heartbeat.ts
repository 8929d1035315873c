import { splitList } from "@/lib/wire/configs";
import { ErrorCode } from "@/lib/wire/errors";
import { ConsumerGroupHeartbeat } from "@/lib/wire/messages";
import { type HeartbeatRequest, heartbeat, MemberEpoch } from "../groups/consumer-heartbeat";
import { outcomeOf, Refusal } from "../refusal";
import { clientPattern } from "../system/regex";
import { defineHandler } from "./handler";

/** A member hears of a change only once it is on disk, so no restart can take an assignment back. */
export const consumerGroupHeartbeat = defineHandler(
  ConsumerGroupHeartbeat,
  async (request, { groups, configs }, call) => {
    const { groupId, serverAssignor, subscribedTopicRegex } = request;
    const { rights } = call;
    try {
      rights.demand("Read", "Group", groupId);
      for (const name of request.subscribedTopicNames ?? []) rights.demand("Describe", "Topic", name);
      const problem = problemWith(request, call.version);
      if (problem) throw new Refusal(ErrorCode.InvalidRequest, problem);
      const assignors = configs.text("group.consumer.assignors");
      if (serverAssignor !== null && !splitList(assignors).includes(serverAssignor)) {
        throw new Refusal(ErrorCode.UnsupportedAssignor, `The assignor must be one of ${assignors}`);
      }
      if (subscribedTopicRegex) clientPattern(subscribedTopicRegex);

      const group =
        request.memberEpoch === MemberEpoch.Join ? groups.forConsumerJoin(groupId) : groups.find(groupId);
      if (group?.type !== "consumer") {
        throw new Refusal(ErrorCode.GroupIdNotFound, `There is no consumer group ${groupId}`);
      }
      const logged = groups.log.logOf(groupId).endOffset;
      const reply = heartbeat(group, request, {
        ...call,
        mayDescribe: (name) => rights.may("Describe", "Topic", name),
      });
      if (groups.log.logOf(groupId).endOffset > logged || reply.assignment) await groups.log.durable(groupId);
      return reply;
    } catch (error) {
      return { ...outcomeOf(error), memberEpoch: 0, heartbeatIntervalMs: 0 };
    }
  },
);

function problemWith(request: HeartbeatRequest, version: number): string | undefined {
  const { groupId, memberId, memberEpoch, instanceId, rackId } = request;
  const isJoin = memberEpoch === MemberEpoch.Join;
  if (memberId.trim() === "" && (version > 0 || !isJoin)) return "The member id is empty";
  if ([groupId, instanceId, rackId].some((id) => id?.trim() === ""))
    return "A group, instance or rack id is empty";
  if (memberEpoch < MemberEpoch.LeaveForRestart) return "The member epoch is invalid";
  if (memberEpoch === MemberEpoch.LeaveForRestart && instanceId === null)
    return "Only a static member can leave for a restart";
  if (!isJoin) return undefined;
  if (request.rebalanceTimeoutMs === -1) return "A member that joins must give its rebalance timeout";
  if (request.topicPartitions?.length !== 0)
    return "A member that joins must give an empty list of partitions";
  if (request.subscribedTopicNames === null && request.subscribedTopicRegex === null)
    return "A member that joins must subscribe";
  return undefined;
}
