import type { TopicPartitions } from "./routes";

export interface Place {
  topic: string;
  partition: number;
}

/** A value for each partition. */
export class PartitionMap<Value> {
  private readonly topics = new Map<string, Map<number, Value>>();

  get({ topic, partition }: Place): Value | undefined {
    return this.topics.get(topic)?.get(partition);
  }

  set({ topic, partition }: Place, value: Value): void {
    const partitions = this.topics.get(topic) ?? new Map();
    this.topics.set(topic, partitions.set(partition, value));
  }

  /** By topic and number. */
  places(): Place[] {
    return [...this.topics]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([topic, partitions]) =>
        [...partitions.keys()].sort((a, b) => a - b).map((partition) => ({ topic, partition })),
      );
  }
}

/** Nests a flat list as Kafka's requests do. */
export function byTopic<Item extends { topic: string }>(items: Iterable<Item>): TopicPartitions<Item>[] {
  const topics = new Map<string, Item[]>();
  for (const item of items) {
    const partitions = topics.get(item.topic);
    if (partitions) partitions.push(item);
    else topics.set(item.topic, [item]);
  }
  return Array.from(topics, ([topic, partitions]) => ({ topic, partitions }));
}
