import type { TopicRow } from "@/lib/contract/topics";
import { isCompacted } from "@/lib/monitor/retention";
import type { Topic } from "@/lib/monitor/snapshot";
import { exact, measured } from "../clusters/json";
import type { View } from "../clusters/view";

export function toTopicRow(view: View, topic: Topic): TopicRow {
  const { name, internal, partitionCount, replicationFactor, retention } = topic;
  return {
    name,
    internal,
    partitionCount,
    replicationFactor,
    offlinePartitions: topic.offlinePartitions,
    underReplicatedPartitions: topic.underReplicatedPartitions,
    messages: exact(topic.messages),
    messagesIsUpperBound: topic.messages !== 0n && (retention === null || isCompacted(retention)),
    sizeBytes: exact(topic.size),
    messagesInPerSecond: measured(topic.messagesIn),
    bytesInPerSecond: measured(topic.bytesIn),
    consumedPerSecond: measured(topic.consumed),
    groupCount: topic.groups.length,
    lag: exact(topic.lag),
    cleanupPolicy: retention?.policy ?? null,
    retentionMs: exact(retention?.ms ?? null),
    trend: view.trend("topic", name, "messagesIn"),
  };
}
