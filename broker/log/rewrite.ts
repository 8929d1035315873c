import { readBatchHeader } from "@/lib/wire/records";
import { TimeSlice } from "../system/clock";
import { discardCheckpoint } from "./checkpoint";
import type { PartitionLog } from "./partition-log";
import { Salvage } from "./salvage";
import { Segment, SegmentSuffix } from "./segment";

/**
 * Replaces neighbouring closed segments with one that holds `batches`, where undefined stands for a batch that
 * was dropped. One rename decides it: recovery removes the others if a crash leaves them behind.
 */
export async function rewriteSegments(
  log: PartitionLog,
  old: Segment[],
  batches: Iterable<Buffer | undefined> | AsyncIterable<Buffer>,
  onSwap?: () => void,
): Promise<void> {
  const [first, ...others] = old as [Segment, ...Segment[]];
  const fresh = new Segment(log, first.baseOffset, SegmentSuffix.Rewritten);
  const slice = new TimeSlice(log.storage.clock);
  try {
    fresh.file.truncate(0);
    for await (const batch of batches) {
      if (log.offline) throw log.offline;
      if (batch) fresh.append(batch, readBatchHeader(batch));
      if (slice.isOver) await slice.next();
    }
    await fresh.file.sync();
    fresh.isDirty = false;
    await first.removeIndex();
    await discardCheckpoint(log);
    if (log.offline) throw log.offline;
    first.file.close();
    fresh.file.rename(first.file.path);
  } catch (error) {
    await fresh.file.remove();
    throw error;
  }

  log.segments = log.segments.toSpliced(log.segments.indexOf(first), old.length, fresh);
  onSwap?.();
  await log.storage.syncFolder(log.folder);
  if (others.length === 0) return;
  for (const segment of others) await segment.remove();
  await log.storage.syncFolder(log.folder);
}

/** Takes the damage out of each segment in which some was found, and keeps every sound batch. */
export async function repairSegments(log: PartitionLog): Promise<void> {
  for (const segment of log.segments.filter(({ isDamaged }) => isDamaged)) {
    if (segment === log.active) log.roll();
    await log.sync();
    const limitOffset = log.segments[log.segments.indexOf(segment) + 1]?.baseOffset;
    const salvage = new Salvage(segment, segment.file.stat().size, limitOffset);
    const soundBatches = async function* () {
      for (const piece of salvage.pieces()) {
        if ("damage" in piece) await salvage.setAside(piece.damage, log.storage);
        else yield piece.batch;
      }
    };
    await rewriteSegments(log, [segment], soundBatches());
    log.notify();
  }
}
