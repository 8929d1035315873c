import { digest } from "@/lib/db/digest";
import type { KafkaClient } from "@/lib/kafka/client";
import { hasCode, unanswered } from "@/lib/kafka/errors";
import { readOffsets } from "@/lib/kafka/offsets";
import { PartitionMap } from "@/lib/kafka/partition-map";
import { Routes, routesOf } from "@/lib/kafka/routes";
import {
  type CoordinatedTransaction,
  describeOpenWrites,
  describeTransactions,
  OPEN_STATES,
  type OpenWrite,
} from "@/lib/kafka/transactions";
import { IsolationLevel, OffsetTimestamp, TRANSACTIONS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";

/** Kafka's default `transaction.max.timeout.ms`. By then any coordinator would have ended the transaction. */
const LONGEST_TRANSACTION_MS = 15 * 60_000;

export type OpenTransaction = { id: string } & (
  | { coordinated: CoordinatedTransaction; writes: OpenWrite[] }
  | { orphan: OpenWrite; transactionalId: string | null; isHung: boolean }
);

const idOf = ({ producerId, topic, partition, firstOffset }: OpenWrite) =>
  digest(...[producerId, topic, partition, firstOffset].map(String));

/** Only a partition whose stable offset lags behind its end has an open transaction, so only those are asked. */
async function readWrites(client: KafkaClient) {
  const { brokers, topics } = await client.metadata();
  const everything = routesOf(topics);
  const ends = await readOffsets(client, everything, OffsetTimestamp.Latest);
  const stable = await readOffsets(client, everything, OffsetTimestamp.Latest, IsolationLevel.ReadCommitted);
  const blocked = new Routes();
  let allAnswered = true;
  for (const { name, partitions } of topics) {
    for (const { partitionIndex: partition, leaderId } of partitions) {
      const place = { topic: name ?? "", partition };
      const [end, stableEnd] = [ends.get(place), stable.get(place)];
      if (end === undefined || stableEnd === undefined) allAnswered = false;
      else if (stableEnd < end) blocked.add(leaderId, place.topic, partition);
    }
  }
  const { writes, complete } = await describeOpenWrites(client, blocked);
  const isOffline = topics.some(
    ({ name, partitions }) => name === TRANSACTIONS_TOPIC && partitions.some(({ leaderId }) => leaderId < 0),
  );
  return { brokers, ends, writes, complete: complete && allAnswered, coordinatorIsOffline: isOffline };
}

/** Every transaction that a coordinator or a partition holds open. */
export async function survey(client: KafkaClient) {
  const { brokers, ends, writes, complete, coordinatorIsOffline } = await readWrites(client);
  let coordinatorsAnswered = !coordinatorIsOffline;
  async function askCoordinators(filters: Parameters<typeof describeTransactions>[2]) {
    const ask = (broker: number) =>
      describeTransactions(client, broker, filters).catch((error) => {
        if (hasCode(error, ErrorCode.UnsupportedVersion)) throw error;
        coordinatorsAnswered = false;
        return unanswered(error) ?? [];
      });
    return (await Promise.all(brokers.map(({ nodeId }) => ask(nodeId)))).flat();
  }

  const open = (await askCoordinators({ states: OPEN_STATES }))
    .filter(({ transactionState }) => OPEN_STATES.includes(transactionState))
    .map((coordinated) => {
      const { transactionalId, producerId, transactionStartTimeMs } = coordinated;
      const id = digest(transactionalId, String(producerId), String(transactionStartTimeMs));
      return { id, coordinated, writes: [] as OpenWrite[] };
    });
  const owners = new Map<bigint, PartitionMap<OpenWrite[]>>();
  for (const { coordinated, writes: own } of open) {
    const places = new PartitionMap<OpenWrite[]>();
    for (const { topic, partitions } of coordinated.topics) {
      for (const partition of partitions) places.set({ topic, partition }, own);
    }
    owners.set(coordinated.producerId, places);
  }
  const strays: OpenWrite[] = [];
  for (const write of writes) (owners.get(write.producerId)?.get(write) ?? strays).push(write);

  const transactions: OpenTransaction[] = [...open];
  if (strays.length > 0) {
    const known = await askCoordinators({
      producerIds: [...new Set(strays.map(({ producerId }) => producerId))],
    });
    const names = new Map(known.map(({ producerId, transactionalId }) => [producerId, transactionalId]));
    // Most of these merely ended while we were asking, which a second look shows.
    const routes = new Routes();
    const places = new Map(strays.map((stray) => [`${stray.topic} ${stray.partition}`, stray]));
    for (const { leader, topic, partition } of places.values()) routes.add(leader, topic, partition);
    const stillOpen = new Set((await describeOpenWrites(client, routes)).writes.map(idOf));
    for (const orphan of strays.filter((stray) => stillOpen.has(idOf(stray)))) {
      const transactionalId = names.get(orphan.producerId) ?? null;
      // An id that no coordinator lists has expired, or ACLs hide it from us.
      const isCertain =
        transactionalId !== null || Date.now() - orphan.lastTimestamp > LONGEST_TRANSACTION_MS;
      transactions.push({
        id: idOf(orphan),
        orphan,
        transactionalId,
        isHung: coordinatorsAnswered && isCertain,
      });
    }
  }
  return { transactions, ends, incomplete: !complete || !coordinatorsAnswered };
}
