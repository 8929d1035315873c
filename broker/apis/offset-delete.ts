import { ErrorCode } from "@/lib/wire/errors";
import { OffsetDelete } from "@/lib/wire/messages";
import { removeWhere } from "../groups/offset-upkeep";

import { attempt, attemptAsync, Refusal } from "../refusal";
import { defineHandler } from "./handler";
import { findTopic } from "./partitions";

/** A group with members keeps its offsets for the topics that they subscribe to. */
export const offsetDelete = defineHandler(OffsetDelete, async ({ groupId, topics }, broker, call) => {
  const { groups } = broker;
  const remove = async () => {
    call.rights.demand("Delete", "Group", groupId);
    if (groupId === "") throw new Refusal(ErrorCode.InvalidGroupId);
    const group = groups.find(groupId);
    if (!group) throw new Refusal(ErrorCode.GroupIdNotFound);
    if (!group.isEmpty && group.protocolType !== "consumer") throw new Refusal(ErrorCode.NonEmptyGroup);
    const inUse = group.subscribedTopics();
    const removable = new Set<string>();
    const removeOne = (topic: string, partition: number) => {
      if (!findTopic(broker, call, "Read", topic).logs[partition])
        throw new Refusal(ErrorCode.UnknownTopicOrPartition);
      if (inUse?.has(topic) ?? true) throw new Refusal(ErrorCode.GroupSubscribedToTopic);
      removable.add(`${topic}/${partition}`);
    };
    const replies = topics.map(({ name, partitions }) => ({
      name,
      partitions: partitions.map(({ partitionIndex }) => ({
        partitionIndex,
        ...attempt(() => removeOne(name, partitionIndex)),
      })),
    }));
    removeWhere(groups, groupId, ({ topic, partition }) => removable.has(`${topic}/${partition}`));
    await groups.log.durable(groupId);
    return { topics: replies };
  };
  return { topics: [], ...(await attemptAsync(remove)) };
});
