import type { ResponseOf } from "@/lib/wire/api";
import { IsolationLevel } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { ListOffsets } from "@/lib/wire/messages";
import { chunks } from "./chunks";
import type { KafkaClient } from "./client";
import { unanswered } from "./errors";
import { PartitionMap } from "./partition-map";
import type { Routes, TopicPartitions } from "./routes";

const PARTITIONS_PER_REQUEST = 2_500;
const LOOKUP_TIMEOUT_MS = 5_000;

/**
 * Finds each partition's offset at a time or an `OffsetTimestamp`; -1 means that no record is that late.
 * A partition that does not answer is not visited, so that one dead broker hides only its own.
 */
export async function listOffsets(
  client: KafkaClient,
  routes: Routes,
  timestamp: bigint,
  visit: (topic: string, partition: number, offset: bigint) => void,
  isolationLevel: number = IsolationLevel.ReadUncommitted,
): Promise<void> {
  const requestFor = (topics: TopicPartitions[]) => ({
    replicaId: -1,
    isolationLevel,
    timeoutMs: LOOKUP_TIMEOUT_MS,
    topics: topics.map(({ topic, partitions }) => ({
      name: topic,
      partitions: partitions.map((partitionIndex) => ({ partitionIndex, timestamp })),
    })),
  });

  function use(response: ResponseOf<typeof ListOffsets>) {
    for (const { name, partitions } of response.topics) {
      for (const { errorCode, partitionIndex, offset } of partitions) {
        if (errorCode === ErrorCode.None) visit(name, partitionIndex, offset);
      }
    }
  }

  async function ask(leader: number, topics: TopicPartitions[]) {
    const connection = await client.broker(leader);
    const runs = chunks(topics, PARTITIONS_PER_REQUEST, ({ partitions }) => partitions.length);
    await Promise.all(runs.map((run) => connection.consume(ListOffsets, requestFor(run), use)));
  }

  await routes.each((leader, topics) => ask(leader, topics).catch(unanswered));
}

/** As `listOffsets`, for a caller that wants them all at hand. */
export async function readOffsets(
  client: KafkaClient,
  routes: Routes,
  timestamp: bigint,
  isolationLevel?: number,
) {
  const offsets = new PartitionMap<bigint>();
  const keep = (topic: string, partition: number, offset: bigint) =>
    offsets.set({ topic, partition }, offset);
  await listOffsets(client, routes, timestamp, keep, isolationLevel);
  return offsets;
}
