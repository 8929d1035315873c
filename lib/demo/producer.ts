import { randomInt } from "node:crypto";
import type { KafkaClient } from "@/lib/kafka/client";
import { produce } from "@/lib/kafka/records";
import { Routes } from "@/lib/kafka/routes";
import type { RecordInput } from "@/lib/wire/records";
import { findHeld, type Holdings } from "./holdings";
import { KEYS, rateNow, TOPICS } from "./script";

/** Writes `seconds` worth of traffic to each topic that is still the demo's. */
export async function produceRound(client: KafkaClient, held: Holdings, seconds: number): Promise<void> {
  const { topics } = await client.metadata(Object.values(held.topics).map(({ name }) => name));
  const routes = new Routes<{ partition: number; records: RecordInput[] }>();
  for (const script of TOPICS) {
    const topic = findHeld(topics, held.topics[script.name]);
    if (!topic?.name) continue;
    const batches = topic.partitions.map((): RecordInput[] => []);
    const first = randomInt(KEYS);
    for (let count = Math.round(rateNow(script) * seconds); count > 0; count--) {
      const number = (first + count) % KEYS;
      const { key, value } = script.record(number);
      const record = {
        timestamp: Date.now(),
        key: Buffer.from(key),
        value: Buffer.from(JSON.stringify(value)),
      };
      batches[number % batches.length]?.push(record);
    }
    for (const { leaderId, partitionIndex: partition } of topic.partitions) {
      const records = batches[partition];
      if (records?.length) routes.add(leaderId, topic.name, { partition, records });
    }
  }
  await produce(client, routes);
}
