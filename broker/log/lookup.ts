import { RecordCursor } from "@/lib/wire/records";
import type { PartitionLog } from "./partition-log";
import type { Segment } from "./segment";

/** A stretch of one segment that starts and ends between batches. */
export interface LogSlice {
  segment: Segment;
  position: number;
  size: number;
  firstBatchSize: number;
}

/** The batches from the one that holds `offset`, as far as `limitOffset` or the end of their segment. */
export function sliceLog(log: PartitionLog, offset: number, limitOffset: number): LogSlice | undefined {
  if (offset >= limitOffset) return undefined;
  for (const segment of log.segmentsFrom(offset)) {
    const first = segment.locate(offset);
    if (!first) continue;
    const size = (segment.locate(limitOffset)?.position ?? segment.size) - first.position;
    return size > 0
      ? { segment, position: first.position, size, firstBatchSize: first.header.size }
      : undefined;
  }
  return undefined;
}

export interface TimedOffset {
  offset: number;
  timestamp: number;
  leaderEpoch: number;
}

/** The first record that is as late as `timestamp`. */
export function findByTime(log: PartitionLog, timestamp: number): TimedOffset | undefined {
  let from = log.startOffset;
  for (const segment of log.segmentsFrom(from)) {
    for (
      let found = segment.locateTime(timestamp, from);
      found;
      found = segment.locateTime(timestamp, from)
    ) {
      const { position, header } = found;
      for (const cursor = new RecordCursor(segment.read(position, header.size), header); cursor.next(); ) {
        if (cursor.timestamp >= timestamp && cursor.offset >= from) {
          return { offset: cursor.offset, timestamp: cursor.timestamp, leaderEpoch: header.leaderEpoch };
        }
      }
      from = header.lastOffset + 1;
    }
  }
  return undefined;
}

export function findLatestRecord(log: PartitionLog): TimedOffset | undefined {
  const latest = log.segments.reduce((max, segment) => Math.max(max, segment.maxTimestamp), -1);
  return latest < 0 ? undefined : findByTime(log, latest);
}

/** The leader epoch under which `offset` was, or will be, written. */
export function epochAt(log: PartitionLog, offset: number): number {
  if (offset >= log.endOffset) return log.leaderEpoch;
  return (log.epochs.findLast(({ startOffset }) => startOffset <= offset) ?? log.epochs[0])?.epoch ?? -1;
}

/** The last epoch up to `epoch` that the log knows, and where it ends. Both are -1 for one yet to come. */
export function endOfEpoch(log: PartitionLog, epoch: number): { epoch: number; endOffset: number } {
  if (epoch < 0 || epoch > log.leaderEpoch) return { epoch: -1, endOffset: -1 };
  if (epoch === log.leaderEpoch) return { epoch, endOffset: log.endOffset };
  return {
    epoch: log.epochs.findLast((entry) => entry.epoch <= epoch)?.epoch ?? epoch,
    endOffset: Math.max(
      log.startOffset,
      log.epochs.find((entry) => entry.epoch > epoch)?.startOffset ?? log.endOffset,
    ),
  };
}
