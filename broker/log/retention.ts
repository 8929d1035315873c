import type { PartitionLog } from "./partition-log";
import type { Segment } from "./segment";

/** Deletes the oldest segments that are past the start offset, `retention.ms` or `retention.bytes`. */
export async function applyRetention(log: PartitionLog): Promise<void> {
  const { deletes, retentionBytes, retentionMs } = log.config;
  const nowMs = log.storage.clock.now();
  let excessBytes = log.size - retentionBytes;
  const expired: Segment[] = [];
  let newStart = 0;
  for (const [index, segment] of log.segments.entries()) {
    const nextOffset = log.segments[index + 1]?.baseOffset ?? log.endOffset;
    if (nextOffset > log.highWatermark || (segment === log.active && segment.size === 0)) break;
    excessBytes -= segment.size;
    const isPastLimit = deletes && (excessBytes >= 0 || nowMs - segment.newestMs > retentionMs);
    if (nextOffset > log.startOffset && !isPastLimit) break;
    expired.push(segment);
    newStart = nextOffset;
  }
  if (expired.length === 0) return;

  // The name of an empty segment keeps the log's end offset, so it must be on disk before the others go.
  if (expired.length === log.segments.length) log.roll();
  await log.sync();
  log.segments = log.segments.slice(expired.length);
  log.raiseStartOffset(newStart);
  for (const segment of expired) {
    await segment.remove();
    // One at a time: a newer segment must not vanish while an older one comes back.
    await log.storage.syncFolder(log.folder);
  }
}
