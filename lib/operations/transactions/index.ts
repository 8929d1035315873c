import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { paginate } from "@/lib/contract/paginate";
import type { Transaction } from "@/lib/contract/transactions";
import { PartitionMap, type Place } from "@/lib/kafka/partition-map";
import { untilVisible } from "@/lib/kafka/patience";
import { fenceProducer, type OpenWrite, writeAbortMarker } from "@/lib/kafka/transactions";
import { exact } from "../clusters/json";
import { withCluster } from "../clusters/live";
import { operations } from "../implement";
import { type OpenTransaction, survey } from "./survey";

const STATES: Record<string, Transaction["state"]> = { Ongoing: "open", PrepareCommit: "committing" };

const timesOf = (since: number) =>
  since < 0
    ? { since: null, ageSeconds: null }
    : { since, ageSeconds: Math.max(0, Date.now() - since) / 1000 };

function withSum(partitions: Transaction["partitions"]) {
  const counts = partitions.flatMap(({ heldBack }) => (heldBack === null ? [] : BigInt(heldBack)));
  return {
    partitions,
    heldBack: counts.length > 0 ? String(counts.reduce((sum, count) => sum + count)) : null,
  };
}

function toTransaction(open: OpenTransaction, ends: PartitionMap<bigint>): Transaction {
  function toPartition({ topic, partition }: Place, firstOffset: bigint | null = null) {
    const end = ends.get({ topic, partition });
    const heldBack =
      firstOffset === null || end === undefined || end < firstOffset ? null : end - firstOffset;
    return { topic, partition, firstOffset: exact(firstOffset), heldBack: exact(heldBack) };
  }
  if ("orphan" in open) {
    const { id, orphan, transactionalId, isHung } = open;
    return {
      id,
      transactionalId,
      producerId: String(orphan.producerId),
      state: isHung ? "hung" : "unconfirmed",
      ...timesOf(orphan.lastTimestamp),
      timeoutSeconds: null,
      ...withSum([toPartition(orphan, orphan.firstOffset)]),
    };
  }
  const { id, coordinated } = open;
  const writes = new PartitionMap<OpenWrite | undefined>();
  for (const { topic, partitions } of coordinated.topics) {
    for (const partition of partitions) writes.set({ topic, partition }, undefined);
  }
  for (const write of open.writes) writes.set(write, write);
  return {
    id,
    transactionalId: coordinated.transactionalId,
    producerId: String(coordinated.producerId),
    state: STATES[coordinated.transactionState] ?? "aborting",
    ...timesOf(Number(coordinated.transactionStartTimeMs)),
    timeoutSeconds: coordinated.transactionTimeoutMs / 1000,
    ...withSum(writes.places().map((place) => toPartition(place, writes.get(place)?.firstOffset))),
  };
}

const list = operations.transactions.list.handler(async ({ input, context }) => {
  const { transactions, ends, incomplete } = await withCluster(context, input, survey);
  const nameOf = ({ transactionalId, producerId, partitions }: Transaction) =>
    [transactionalId ?? producerId, ...new Set(partitions.map(({ topic }) => topic))].join(" ");
  const { rows, total } = paginate(
    transactions.map((open) => toTransaction(open, ends)),
    input,
    nameOf,
    {
      name: nameOf,
      age: ({ ageSeconds }) => ageSeconds,
      heldBack: ({ heldBack }) => (heldBack === null ? null : BigInt(heldBack)),
    },
  );
  return { items: rows, total, partial: incomplete };
});

const abort = operations.transactions.abort.handler(({ input, context }) =>
  withCluster(context, input, async (client) => {
    const isMeant = ({ id }: OpenTransaction) => id === input.transaction;
    const { transactions, ends } = await survey(client);
    const open = transactions.find(isMeant);
    if (!open) throw refusal("TRANSACTION_NOT_FOUND");
    const before = toTransaction(open, ends);
    context.noteInAudit({ before });
    if (before.state === "unconfirmed") throw refusal("TRANSACTION_UNCONFIRMED");
    if (before.state === "committing" || before.state === "aborting") throw refusal("TRANSACTION_ENDING");

    await ("orphan" in open
      ? writeAbortMarker(client, open.orphan)
      : fenceProducer(client, open.coordinated));
    await untilVisible(async () => !(await survey(client)).transactions.some(isMeant));
    return DONE;
  }),
);

export const transactions = { list, abort };
