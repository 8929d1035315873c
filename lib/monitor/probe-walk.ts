import type { FetchedPartition } from "@/lib/kafka/records";
import {
  BATCH_MAGIC,
  BatchFlag,
  isControl,
  isTransactional,
  readBatchHeader,
  splitBatches,
} from "@/lib/wire/records";

/** What reading a log from one offset showed: up to `next` there are only markers and aborted records. */
export interface Finding {
  from: number;
  next: number;
  /** A data record lies at `next`. */
  found: boolean;
  /** Of that record's batch, as its producer stamped it; -1 for none. */
  timestamp: number;
}

/** Looks for the first data record at or after `offset`. Batch headers suffice, so nothing is decompressed. */
export function walkToData(
  { records, abortedTransactions }: Pick<FetchedPartition, "records" | "abortedTransactions">,
  offset: number,
): Omit<Finding, "from"> {
  const upcoming = (abortedTransactions ?? []).toSorted((a, b) => Number(b.firstOffset - a.firstOffset));
  const aborting = new Set<bigint>();
  let next = offset;
  for (const batch of records ? splitBatches(records) : []) {
    const header = readBatchHeader(batch);
    if (header.magic !== BATCH_MAGIC) return { next, found: true, timestamp: -1 };
    for (
      let first = upcoming.at(-1);
      first && first.firstOffset <= header.lastOffset;
      first = upcoming.at(-1)
    ) {
      aborting.add(first.producerId);
      upcoming.pop();
    }

    if (isControl(header)) {
      aborting.delete(header.producerId);
    } else if (header.recordCount > 0 && header.lastOffset >= next) {
      if (!isTransactional(header) || !aborting.has(header.producerId)) {
        const hasOwnBase = (header.attributes & (BatchFlag.LogAppendTime | BatchFlag.DeleteHorizon)) === 0;
        const timestamp = hasOwnBase ? header.baseTimestamp : header.maxTimestamp;
        return { next: Math.max(next, header.baseOffset), found: true, timestamp };
      }
    }
    next = Math.max(next, header.lastOffset + 1);
  }
  return { next, found: false, timestamp: -1 };
}
