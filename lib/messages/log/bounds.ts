import { refusal } from "@/lib/contract/errors";
import type { KafkaClient } from "@/lib/kafka/client";
import { listOffsets } from "@/lib/kafka/offsets";
import { Routes } from "@/lib/kafka/routes";
import { describeTopic } from "@/lib/kafka/topics";
import { IsolationLevel, OffsetTimestamp } from "@/lib/wire/enums";

export interface Bounds {
  partition: number;
  leader: number;
  logStart: number;
  /** The last stable offset. What lies beyond it may still be aborted. */
  stableEnd: number;
  logEnd: number;
  /** Of the first record at or after the time that was asked for. */
  offsetAtTime: number;
}

interface Question {
  topic: string;
  /** Such as `0,2,5-7`. */
  partitions?: string | undefined;
  time?: number | undefined;
  silentBrokers?: number[];
}

function choose({ topic, partitions }: Question, count: number): (partition: number) => boolean {
  if (partitions === undefined) return () => true;
  const ranges = partitions.split(",").map((range) => range.split("-").map(Number));
  const beyond = ranges.flat().find((partition) => partition >= count);
  if (beyond !== undefined) throw refusal("PARTITION_NOT_IN_TOPIC", { topic, partition: beyond });
  return (partition) =>
    ranges.some((ends) => partition >= Math.min(...ends) && partition <= Math.max(...ends));
}

/** Where the chosen partitions start and end. Those whose leader does not answer are `missing`. */
export async function findBounds(client: KafkaClient, question: Question) {
  const { topic, time, silentBrokers = [] } = question;
  const { partitions } = await describeTopic(client, topic);
  const isChosen = choose(question, partitions.length);
  const chosen = partitions
    .filter(({ partitionIndex }) => isChosen(partitionIndex))
    .sort((a, b) => a.partitionIndex - b.partitionIndex);
  const routes = new Routes();
  for (const { leaderId, partitionIndex } of chosen) {
    if (!silentBrokers.includes(leaderId)) routes.add(leaderId, topic, partitionIndex);
  }

  async function ask(timestamp: bigint, isolation: number = IsolationLevel.ReadCommitted) {
    const offsets = new Map<number, number>();
    const visit = (_: string, partition: number, offset: bigint) => offsets.set(partition, Number(offset));
    await listOffsets(client, routes, timestamp, visit, isolation);
    return offsets;
  }
  const answers = await Promise.all([
    ask(OffsetTimestamp.Earliest),
    ask(OffsetTimestamp.Latest),
    ask(OffsetTimestamp.Latest, IsolationLevel.ReadUncommitted),
    ...(time === undefined ? [] : [ask(BigInt(time))]),
  ]);

  const found: Bounds[] = [];
  const missing: number[] = [];
  for (const { partitionIndex: partition, leaderId: leader } of chosen) {
    const offsets = answers.map((answer) => answer.get(partition));
    const [logStart = 0, stableEnd = 0, logEnd = 0, atTime = -1] = offsets;
    if (offsets.includes(undefined)) missing.push(partition);
    else
      found.push({
        partition,
        leader,
        logStart,
        stableEnd,
        logEnd,
        offsetAtTime: atTime < 0 ? stableEnd : atTime,
      });
  }
  return { found, missing };
}
