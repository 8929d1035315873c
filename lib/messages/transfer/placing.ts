import type { Partitioning, Report } from "@/lib/contract/transfers-fields";
import type { Sender } from "../send/sender";

/** Undefined leaves it to the key. Messages without one stay together as they were, and so in order. */
export function partitionFor(
  { key, partition }: { key: Buffer | null; partition?: number | undefined },
  partitioning: Partitioning,
  { partitionCount }: Sender,
): number | undefined {
  if (partitioning === "same") return partition;
  return key || partition === undefined ? undefined : partition % partitionCount;
}

export function reportOf({ sent, unconfirmed, receipts }: Sender): Report {
  const partitions = [...receipts.values()]
    .map((it) => ({ ...it, firstOffset: String(it.firstOffset), lastOffset: String(it.lastOffset) }))
    .sort((a, b) => a.partition - b.partition);
  return { sent, unconfirmed, partitions };
}
