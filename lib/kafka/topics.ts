import type { Api, RequestInput } from "@/lib/wire/api";
import { ZERO_UUID } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import { CreatePartitions, CreateTopics, DeleteRecords, DeleteTopics } from "@/lib/wire/messages";
import type { KafkaClient, TopicMetadata } from "./client";
import { KafkaError, throwIfFailed } from "./errors";
import { Routes } from "./routes";

const timeoutMs = 15_000;
const BROKER_DEFAULT = -1;

export async function describeTopic(client: KafkaClient, name: string): Promise<TopicMetadata> {
  const [topic] = (await client.metadata([name])).topics;
  throwIfFailed(topic);
  return topic as TopicMetadata;
}

/** Under ZooKeeper only the controller takes these. Under KRaft any broker does, and passes them on. */
export async function sendToController<A extends Api>(client: KafkaClient, api: A, request: RequestInput<A>) {
  const { controllerId, brokers } = await client.metadata([]);
  const others = brokers.map(({ nodeId }) => nodeId).filter((id) => id !== controllerId);
  const connection = await client
    .broker(controllerId)
    .catch((error: unknown) =>
      Promise.any(others.map((id) => client.broker(id))).catch(() => Promise.reject(error)),
    );
  return connection.send(api, request, timeoutMs);
}

export interface NewTopic {
  name: string;
  partitions?: number | undefined;
  replicationFactor?: number | undefined;
  configs?: Record<string, string>;
}

/** Gives the new topic's id. */
export async function createTopic(client: KafkaClient, topic: NewTopic): Promise<string> {
  const { name, partitions = BROKER_DEFAULT, replicationFactor = BROKER_DEFAULT } = topic;
  const configs = Object.entries(topic.configs ?? {}).map(([name, value]) => ({ name, value }));
  const { topics } = await sendToController(client, CreateTopics, {
    topics: [{ name, numPartitions: partitions, replicationFactor, assignments: [], configs }],
    timeoutMs,
  });
  throwIfFailed(topics[0]);
  return topics[0]?.topicId as string;
}

export async function growTopic(client: KafkaClient, name: string, count: number): Promise<void> {
  const request = { topics: [{ name, count }], timeoutMs, validateOnly: false };
  throwIfFailed((await sendToController(client, CreatePartitions, request)).results[0]);
}

/** With an id, a topic that has since taken the name is safe. */
export async function deleteTopic(client: KafkaClient, name: string, topicId?: string): Promise<void> {
  const request = {
    topicNames: [name],
    topics: [topicId ? { topicId } : { name, topicId: ZERO_UUID }],
    timeoutMs,
  };
  throwIfFailed((await sendToController(client, DeleteTopics, request)).responses[0]);
}

/** Deletes what lies below each partition's offset, where -1 is its end. Gives each partition's new start. */
export async function deleteRecords(
  client: KafkaClient,
  topic: TopicMetadata,
  below: Map<number, bigint>,
): Promise<Map<number, bigint>> {
  const routes = new Routes<{ partitionIndex: number; offset: bigint }>();
  for (const { partitionIndex, leaderId } of topic.partitions) {
    const offset = below.get(partitionIndex);
    if (offset === undefined) continue;
    if (leaderId < 0)
      throw new KafkaError(ErrorCode.LeaderNotAvailable, `Partition ${partitionIndex} has no leader`);
    routes.add(leaderId, topic.name ?? "", { partitionIndex, offset });
  }
  const responses = await routes.each((leader, routed) => {
    const topics = routed.map(({ topic: name, partitions }) => ({ name, partitions }));
    return client.send(leader, DeleteRecords, { topics, timeoutMs }, timeoutMs);
  });
  const results = responses.flatMap(({ topics }) => topics.flatMap(({ partitions }) => partitions));
  results.forEach(throwIfFailed);
  return new Map(results.map(({ partitionIndex, lowWatermark }) => [partitionIndex, lowWatermark]));
}
