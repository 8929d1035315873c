import { type BatchHeader, isControl, isTransactional } from "./batch";

/** Tells which batches of one fetch reply were aborted. It must see them all, in order, markers included. */
export function trackAborts(transactions: readonly { producerId: bigint; firstOffset: bigint }[] | null) {
  const upcoming = (transactions ?? []).toSorted((a, b) => Number(b.firstOffset - a.firstOffset));
  const aborting = new Set<bigint>();
  return (header: BatchHeader): boolean => {
    for (let next = upcoming.at(-1); next && next.firstOffset <= header.lastOffset; next = upcoming.at(-1)) {
      aborting.add(next.producerId);
      upcoming.pop();
    }
    if (isControl(header)) aborting.delete(header.producerId);
    return isTransactional(header) && aborting.has(header.producerId);
  };
}
