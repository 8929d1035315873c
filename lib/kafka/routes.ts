import type { TopicMetadata } from "./client";

export interface TopicPartitions<Partition = number> {
  topic: string;
  partitions: Partition[];
}

/** What to ask of each partition, by leader and then by topic, as Kafka's requests nest it. */
export class Routes<Partition = number> {
  private readonly leaders = new Map<number, Map<string, TopicPartitions<Partition>>>();

  /** A partition without a leader is left out. */
  add(leader: number, topic: string, partition: Partition): void {
    if (leader < 0) return;
    let topics = this.leaders.get(leader);
    if (!topics) {
      topics = new Map();
      this.leaders.set(leader, topics);
    }
    const entry = topics.get(topic);
    if (entry) entry.partitions.push(partition);
    else topics.set(topic, { topic, partitions: [partition] });
  }

  /** Asks every leader at once. */
  each<Result>(ask: (leader: number, topics: TopicPartitions<Partition>[]) => Promise<Result>) {
    return Promise.all([...this.leaders].map(([leader, topics]) => ask(leader, [...topics.values()])));
  }
}

export function routesOf(topics: readonly TopicMetadata[]): Routes {
  const routes = new Routes();
  for (const { name, partitions } of topics) {
    for (const { leaderId, partitionIndex } of partitions) routes.add(leaderId, name ?? "", partitionIndex);
  }
  return routes;
}
