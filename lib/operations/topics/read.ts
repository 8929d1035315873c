import { byRelevance, paginate } from "@/lib/contract/paginate";
import type { TopicPartition } from "@/lib/contract/topics";
import { figuresOf } from "@/lib/monitor/figures";
import type { Snapshot, Topic } from "@/lib/monitor/snapshot";
import { known } from "@/lib/monitor/unknown";
import { exact, measured } from "../clusters/json";
import { topicIn, viewOf } from "../clusters/view";
import { toLag } from "../groups/rows";
import { operations } from "../implement";
import { toTopicRow } from "./rows";

export const list = operations.topics.list.handler(({ input, context }) => {
  const view = viewOf(context, input.cluster, input);
  const all = [...view.snapshot.topics.values()];
  const shown = input.internal ? all : all.filter(({ internal }) => !internal);
  const { rows, total } = paginate(shown, input, ({ name }) => name, {
    name: ({ name }) => name,
    relevance: byRelevance,
    partitions: ({ partitionCount }) => partitionCount,
    messages: ({ messages }) => messages,
    size: ({ size }) => size,
    messagesIn: ({ messagesIn }) => messagesIn,
    groups: ({ groups }) => groups.length,
    lag: ({ lag }) => lag,
  });
  const items = rows.map((topic) => toTopicRow(view, topic));
  return { items, total, hiddenInternal: all.length - shown.length, ...view.freshness };
});

function partitionsOf(
  { partitions: table }: Snapshot,
  { firstRow, partitionCount }: Topic,
): TopicPartition[] {
  return Array.from({ length: partitionCount }, (_, partition) => {
    const row = firstRow + partition;
    const leader = table.leader[row] as number;
    return {
      partition,
      leader: leader < 0 ? null : leader,
      replicas: table.replicas(row),
      isr: table.inSyncReplicas(row),
      logStart: exact(known(table.logStart[row])),
      logEnd: exact(known(table.logEnd[row])),
      messages: exact(table.messages(row)),
      sizeBytes: exact(table.size(row)),
      messagesInPerSecond: measured(table.messagesIn[row] as number),
    };
  });
}

function consumersOf(snapshot: Snapshot, topic: Topic) {
  return topic.groups
    .map(({ name, state, members, subscriptions }) => {
      const figures = figuresOf(
        snapshot,
        subscriptions.filter((subscription) => subscription.topic === topic),
      );
      return { group: name, state, memberCount: members.length, ...toLag(figures) };
    })
    .sort((a, b) => Number(b.lag ?? -1) - Number(a.lag ?? -1) || (a.group < b.group ? -1 : 1));
}

export const get = operations.topics.get.handler(({ input, context }) => {
  const view = viewOf(context, input.cluster);
  const topic = topicIn(view, input.topic);
  return {
    ...toTopicRow(view, topic),
    ...view.freshness,
    topicId: topic.id,
    streamsApplication: topic.streamsApplication,
    partitions: partitionsOf(view.snapshot, topic),
    consumers: consumersOf(view.snapshot, topic),
  };
});
