import type { ResponseOf } from "@/lib/wire/api";
import { IsolationLevel } from "@/lib/wire/enums";
import { Fetch, Produce } from "@/lib/wire/messages";
import { buildBatch, type RecordInput } from "@/lib/wire/records";
import type { KafkaClient } from "./client";
import { throwIfFailed } from "./errors";
import type { Routes, TopicPartitions } from "./routes";

const PRODUCE_TIMEOUT_MS = 10_000;
const LEADER_ACK = 1;
/** Past a quota, a broker stops reading the connection for a while. */
const THROTTLE_ALLOWANCE_MS = 30_000;

export type FetchedPartition = ResponseOf<typeof Fetch>["responses"][number]["partitions"][number];

export interface ReadPosition {
  partition: number;
  offset: bigint;
  /** Replaces `partitionMaxBytes`. */
  maxBytes?: number;
}

interface FetchLimits {
  maxBytes: number;
  partitionMaxBytes: number;
  /** How long the broker may wait for a first record. */
  maxWaitMs?: number;
}

/** Reads committed batches as they lie, without joining a group or opening a fetch session. */
export async function fetchBatches(
  client: KafkaClient,
  leader: number,
  positions: TopicPartitions<ReadPosition>[],
  { maxBytes, partitionMaxBytes, maxWaitMs = 0 }: FetchLimits,
): Promise<TopicPartitions<FetchedPartition>[]> {
  const request = {
    maxWaitMs,
    minBytes: Math.min(maxWaitMs, 1),
    maxBytes,
    isolationLevel: IsolationLevel.ReadCommitted,
    topics: positions.map(({ topic, partitions }) => ({
      topic,
      partitions: partitions.map(({ partition, offset, maxBytes = partitionMaxBytes }) => ({
        partition,
        fetchOffset: offset,
        partitionMaxBytes: maxBytes,
      })),
    })),
  };
  const response = await client.send(leader, Fetch, request, THROTTLE_ALLOWANCE_MS);
  throwIfFailed(response);
  return response.responses;
}

/** Appends one batch to each partition, and resolves when the leaders have it. */
export async function produce(
  client: KafkaClient,
  routes: Routes<{ partition: number; records: RecordInput[] }>,
): Promise<void> {
  await routes.each(async (leader, topics) => {
    const topicData = topics.map(({ topic, partitions }) => ({
      name: topic,
      partitionData: partitions.map(({ partition, records }) => ({
        index: partition,
        records: buildBatch(records),
      })),
    }));
    const request = { acks: LEADER_ACK, timeoutMs: PRODUCE_TIMEOUT_MS, topicData };
    const { responses } = await client.send(leader, Produce, request);
    for (const { partitionResponses } of responses) partitionResponses.forEach(throwIfFailed);
  });
}
