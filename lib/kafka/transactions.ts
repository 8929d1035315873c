import type { ResponseOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import {
  DescribeProducers,
  DescribeTransactions,
  InitProducerId,
  ListTransactions,
  WriteTxnMarkers,
} from "@/lib/wire/messages";
import type { KafkaClient } from "./client";
import { throwIfFailed, unanswered } from "./errors";
import type { Place } from "./partition-map";
import type { Routes } from "./routes";

export const OPEN_STATES = ["Ongoing", "PrepareCommit", "PrepareAbort", "PrepareEpochFence"];

/** A transactional id as its coordinator knows it. */
export type CoordinatedTransaction = ResponseOf<typeof DescribeTransactions>["transactionStates"][number] & {
  coordinator: number;
};

/** One broker's transactional ids that are in one of the states, or belong to one of the producers. */
export async function describeTransactions(
  client: KafkaClient,
  coordinator: number,
  { states = [], producerIds = [] }: { states?: string[]; producerIds?: bigint[] },
): Promise<CoordinatedTransaction[]> {
  const filters = { stateFilters: states, producerIdFilters: producerIds };
  const listed = await client.send(coordinator, ListTransactions, filters);
  throwIfFailed(listed);
  const transactionalIds = listed.transactionStates.map(({ transactionalId }) => transactionalId);
  if (transactionalIds.length === 0) return [];
  const { transactionStates } = await client.send(coordinator, DescribeTransactions, { transactionalIds });
  const found = transactionStates.filter(({ errorCode }) => errorCode !== ErrorCode.TransactionalIdNotFound);
  found.forEach(throwIfFailed);
  return found.map((transaction) => ({ ...transaction, coordinator }));
}

/** A transaction as one partition knows it. */
export interface OpenWrite extends Place {
  leader: number;
  producerId: bigint;
  producerEpoch: number;
  coordinatorEpoch: number;
  firstOffset: bigint;
  /** Of its last record. */
  lastTimestamp: number;
}

/** `complete` is false when some partition would not tell; it takes the Read right. */
export async function describeOpenWrites(client: KafkaClient, routes: Routes) {
  const writes: OpenWrite[] = [];
  let complete = true;
  await routes.each(async (leader, routed) => {
    const topics = routed.map(({ topic, partitions }) => ({ name: topic, partitionIndexes: partitions }));
    const answer = await client.send(leader, DescribeProducers, { topics }).catch(unanswered);
    complete &&= answer !== undefined;
    for (const { name: topic, partitions } of answer?.topics ?? []) {
      for (const { partitionIndex: partition, errorCode, activeProducers } of partitions) {
        complete &&= errorCode === ErrorCode.None;
        for (const { currentTxnStartOffset: firstOffset, lastTimestamp, ...producer } of activeProducers) {
          if (firstOffset < 0n) continue;
          const place = { topic, partition, leader };
          writes.push({ ...place, ...producer, firstOffset, lastTimestamp: Number(lastTimestamp) });
        }
      }
    }
  });
  return { writes, complete };
}

/** Takes over the id, as a restarted producer would. Its coordinator then aborts on every partition. */
export async function fenceProducer(client: KafkaClient, transaction: CoordinatedTransaction): Promise<void> {
  const { coordinator, transactionalId, transactionTimeoutMs } = transaction;
  const answer = await client.send(coordinator, InitProducerId, { transactionalId, transactionTimeoutMs });
  // This means that the abort has begun. Asking again could fence the producer's successor.
  if (answer.errorCode !== ErrorCode.ConcurrentTransactions) throwIfFailed(answer);
}

/** Only for what no coordinator will ever end: on a live transaction this would break its atomicity. */
export async function writeAbortMarker(client: KafkaClient, write: OpenWrite): Promise<void> {
  const { producerId, producerEpoch, topic, partition } = write;
  const marker = {
    producerId,
    producerEpoch,
    transactionResult: false,
    topics: [{ name: topic, partitionIndexes: [partition] }],
    // -1 until the producer's first marker.
    coordinatorEpoch: Math.max(0, write.coordinatorEpoch),
  };
  const { markers } = await client.send(write.leader, WriteTxnMarkers, { markers: [marker] });
  throwIfFailed(markers[0]?.topics[0]?.partitions[0]);
}
