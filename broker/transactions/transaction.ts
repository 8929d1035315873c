import { decodeVersioned, encodeVersioned } from "@/lib/wire/codec";
import { TransactionLogKey, TransactionLogValue } from "@/lib/wire/coordinator-records";
import type { StateRecord } from "../log/state-log";

/** In the order of the numbers that stand for them in the log. */
export const TRANSACTION_STATES = [
  "Empty",
  "Ongoing",
  "PrepareCommit",
  "PrepareAbort",
  "CompleteCommit",
  "CompleteAbort",
  "Dead",
  "PrepareEpochFence",
] as const;

export type TransactionState = (typeof TRANSACTION_STATES)[number];

/** The epoch after this one is kept for the marker that fences its producer. */
export const LAST_EPOCH = 0x7fff - 1;

export interface ProducerIdentity {
  producerId: bigint;
  producerEpoch: number;
}

/** A transactional id's whole state. Each record of the log replaces the one before. */
export interface Transaction extends ProducerIdentity {
  id: string;
  /** Set around the change of producer id that follows the last epoch. */
  previousProducerId: bigint;
  nextProducerId: bigint;
  timeoutMs: number;
  state: TransactionState;
  partitions: ReadonlyMap<string, ReadonlySet<number>>;
  startedAtMs: number;
  updatedAtMs: number;
  /** 2 where every end of a transaction raises the epoch (KIP-890). */
  protocolVersion: number;
}

export const isEnding = ({ state }: Transaction) => state === "PrepareCommit" || state === "PrepareAbort";

export const transactionKey = (transactionalId: string) =>
  encodeVersioned(TransactionLogKey, { transactionalId });

export function transactionRecord(transaction: Transaction): StateRecord {
  const value = encodeVersioned(TransactionLogValue, {
    ...transaction,
    transactionTimeoutMs: transaction.timeoutMs,
    transactionStatus: TRANSACTION_STATES.indexOf(transaction.state),
    transactionPartitions: Array.from(transaction.partitions, ([topic, ids]) => ({
      topic,
      partitionIds: [...ids],
    })),
    transactionLastUpdateTimestampMs: BigInt(transaction.updatedAtMs),
    transactionStartTimestampMs: BigInt(transaction.startedAtMs),
    clientTransactionVersion: transaction.protocolVersion,
  });
  return { key: transactionKey(transaction.id), value };
}

export function readTransaction({
  key,
  value,
}: StateRecord): [id: string, transaction: Transaction | undefined] {
  const id = decodeVersioned(TransactionLogKey, key).transactionalId;
  if (!value) return [id, undefined];
  const stored = decodeVersioned(TransactionLogValue, value);
  const transaction: Transaction = {
    id,
    producerId: stored.producerId,
    producerEpoch: stored.producerEpoch,
    previousProducerId: stored.previousProducerId,
    nextProducerId: stored.nextProducerId,
    timeoutMs: stored.transactionTimeoutMs,
    state: TRANSACTION_STATES[stored.transactionStatus] ?? "Dead",
    partitions: new Map(
      stored.transactionPartitions?.map(({ topic, partitionIds }) => [topic, new Set(partitionIds)]),
    ),
    startedAtMs: Number(stored.transactionStartTimestampMs),
    updatedAtMs: Number(stored.transactionLastUpdateTimestampMs),
    protocolVersion: stored.clientTransactionVersion,
  };
  return [id, transaction];
}
