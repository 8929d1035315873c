import type { RequestOf } from "@/lib/wire/api";
import { ZERO_UUID } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import { OffsetFetch } from "@/lib/wire/messages";
import type { Broker } from "../broker";
import type { Commit } from "../groups/offsets";
import { outcomeOf, Refusal } from "../refusal";
import { uniqueBy } from "../system/maps";
import { type Call, defineHandler } from "./handler";

const FIRST_VERSION_WITH = { groupError: 2, batching: 8, topicIds: 10 };

type AskedGroup = RequestOf<typeof OffsetFetch>["groups"][number];

/** An unknown group has no offsets, which is no error. Nothing is shown that a power cut could take back. */
export const offsetFetch = defineHandler(OffsetFetch, async (request, broker, call) => {
  const topics = request.topics?.map((topic) => ({ ...topic, topicId: ZERO_UUID })) ?? null;
  const isBatched = call.version >= FIRST_VERSION_WITH.batching;
  const asked = isBatched
    ? uniqueBy(request.groups, ({ groupId }) => groupId)
    : [{ groupId: request.groupId, memberId: null, memberEpoch: -1, topics }];
  const groups = asked.map((group) => {
    try {
      return {
        groupId: group.groupId,
        errorCode: ErrorCode.None,
        topics: offsetsOf(group, request.requireStable, broker, call),
      };
    } catch (error) {
      const { errorCode } = outcomeOf(error);
      const failed = call.version < FIRST_VERSION_WITH.groupError ? (group.topics ?? []) : [];
      const fail = (index: number) => partitionReply(index, undefined, errorCode);
      return {
        groupId: group.groupId,
        errorCode,
        topics: failed.map(({ name, partitionIndexes }) => ({
          name,
          partitions: partitionIndexes.map(fail),
        })),
      };
    }
  });
  const logs = broker.logs.find(broker.groups.log.topic)?.logs.filter(({ isLeader }) => isLeader) ?? [];
  const isKept = (await Promise.allSettled(logs.map((log) => log.committed()))).every(
    ({ status }) => status === "fulfilled",
  );
  if (!isKept)
    for (const group of groups) Object.assign(group, { errorCode: ErrorCode.NotCoordinator, topics: [] });
  return isBatched ? { groups } : groups[0];
});

const partitionReply = (
  partitionIndex: number,
  commit: Commit | undefined,
  errorCode: number = ErrorCode.None,
) => ({
  partitionIndex,
  committedOffset: commit?.offset ?? -1n,
  committedLeaderEpoch: commit?.leaderEpoch ?? -1,
  metadata: commit?.metadata ?? "",
  errorCode,
});

function offsetsOf(
  asked: AskedGroup,
  requireStable: boolean,
  { groups, metadata }: Broker,
  { rights, version }: Call,
) {
  const { groupId, memberId, memberEpoch } = asked;
  rights.demand("Describe", "Group", groupId);
  const group = groups.find(groupId);
  if (group?.type === "consumer" && (memberId !== null || memberEpoch >= 0)) {
    if (group.member(memberId ?? "").progress.memberEpoch !== memberEpoch)
      throw new Refusal(ErrorCode.StaleMemberEpoch);
  }
  const read = (topic: string, partition: number) =>
    requireStable && groups.offsets.isPending(groupId, topic, partition)
      ? partitionReply(partition, undefined, ErrorCode.UnstableOffsetCommit)
      : partitionReply(partition, groups.offsets.get(groupId, topic, partition));

  if (!asked.topics) {
    return [...groups.offsets.byTopic(groupId)]
      .filter(([name]) => rights.may("Describe", "Topic", name))
      .map(([name, partitions]) => ({
        name,
        topicId: metadata.topicsByName.get(name)?.id,
        partitions: Array.from(partitions.keys(), (partition) => read(name, partition)),
      }));
  }
  return asked.topics.map((topic) => {
    const name =
      version >= FIRST_VERSION_WITH.topicIds ? metadata.topic.get(topic.topicId)?.name : topic.name;
    const answer = (partition: number) => {
      if (name === undefined) return partitionReply(partition, undefined, ErrorCode.UnknownTopicId);
      if (rights.may("Describe", "Topic", name)) return read(name, partition);
      return partitionReply(partition, undefined, ErrorCode.TopicAuthorizationFailed);
    };
    return { name: topic.name, topicId: topic.topicId, partitions: topic.partitionIndexes.map(answer) };
  });
}
