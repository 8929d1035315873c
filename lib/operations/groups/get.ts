import type { GroupDetail, GroupMember, GroupPartition } from "@/lib/contract/groups";
import { causesOf } from "@/lib/monitor/causes";
import { figuresOf } from "@/lib/monitor/figures";
import { assignedRows } from "@/lib/monitor/position-table";
import type { Group, Snapshot } from "@/lib/monitor/snapshot";
import { streamsRole } from "@/lib/monitor/streams";
import { addCount, known } from "@/lib/monitor/unknown";
import { exact, measured } from "../clusters/json";
import { groupIn, viewOf } from "../clusters/view";
import { operations } from "../implement";
import { toGroupRow, toLag } from "./rows";

function partitionsOf(snapshot: Snapshot, { subscriptions, members }: Group): GroupPartition[] {
  const { positions, partitions } = snapshot;
  return subscriptions.flatMap((subscription) => {
    const { topic, firstRow } = subscription;
    return Array.from({ length: topic.partitionCount }, (_, partition) => ({
      topic: topic.name,
      partition,
      committed: exact(known(positions.committed[firstRow + partition])),
      logStart: exact(known(partitions.logStart[topic.firstRow + partition])),
      logEnd: exact(known(partitions.logEnd[topic.firstRow + partition])),
      memberId: members[positions.member[firstRow + partition] as number]?.memberId ?? null,
      ...toLag(figuresOf(snapshot, [subscription], partition)),
    }));
  });
}

export function membersOf({ positions }: Snapshot, { members, subscriptions }: Group): GroupMember[] {
  const byName = new Map(subscriptions.map((subscription) => [subscription.topic.name, subscription]));
  return members.map((member) => {
    let lag: bigint | null = null;
    for (const { topic, partitions } of member.assignment) {
      for (const row of assignedRows(byName.get(topic), partitions))
        lag = addCount(lag, known(positions.lag[row]));
    }
    const assignment = member.assignment.map(({ topic, partitions }) => ({
      topic,
      partitions: partitions.toSorted((a, b) => a - b),
    }));
    return { ...member, assignment, lag: exact(lag) };
  });
}

function streamsTopicsOf({ topics }: Snapshot, group: Group): GroupDetail["streamsTopics"] {
  const own = group.isStreamsApplication ? [...topics.values()] : [];
  return own
    .filter(({ streamsApplication }) => streamsApplication === group.name)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, partitionCount, size, messagesIn }) => ({
      topic: name,
      role: streamsRole(name) ?? "repartition",
      partitionCount,
      sizeBytes: exact(size),
      messagesInPerSecond: measured(messagesIn),
    }));
}

export const get = operations.groups.get.handler(({ input, context }) => {
  const view = viewOf(context, input.cluster);
  const { snapshot } = view;
  const group = groupIn(view, input.group);
  return {
    ...toGroupRow(view, group),
    ...view.freshness,
    assignor: group.assignor,
    coordinator: group.coordinator,
    offsetsOnly: group.offsetsOnly,
    causes: causesOf(snapshot, group),
    members: membersOf(snapshot, group),
    topics: group.subscriptions.map((subscription) => {
      const { name, partitionCount, messagesIn, streamsApplication } = subscription.topic;
      return {
        topic: name,
        role: streamsApplication === group.name ? "repartition" : "input",
        partitionCount,
        messagesInPerSecond: measured(messagesIn),
        ...toLag(figuresOf(snapshot, [subscription])),
      } as const;
    }),
    partitions: partitionsOf(snapshot, group),
    streamsTopics: streamsTopicsOf(snapshot, group),
  };
});
