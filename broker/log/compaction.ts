import { hash } from "node:crypto";
import { Writer, writeInt64 } from "@/lib/wire/codec";
import {
  BATCH_HEADER_BYTES,
  BatchField,
  BatchFlag,
  type BatchHeader,
  Codec,
  codecOf,
  compress,
  isControl,
  isTransactional,
  RecordCursor,
  readBatchHeader,
  sealBatch,
  writeRecord,
} from "@/lib/wire/records";
import { TimeSlice } from "../system/clock";
import { firstIndex, groupBy } from "../system/maps";
import { MAX_SEGMENT_OFFSETS, type PartitionLog } from "./partition-log";
import type { AbortedTransaction } from "./producers";
import { rewriteSegments } from "./rewrite";
import type { Segment } from "./segment";

/** Bounds a pass's memory. The keys that do not fit wait for the next pass. */
const MAX_KEYS_PER_PASS = 500_000;
const MAX_PLAIN_KEY_BYTES = 32;
const NEVER = Number.MAX_SAFE_INTEGER;

/** Runs one pass of compaction if the topic's settings call for it, and tells whether it did. */
export async function compactLog(log: PartitionLog): Promise<boolean> {
  const { config, active, compaction } = log;
  if (!config.compacts || !active) return false;
  const nowMs = log.storage.clock.now();
  const isOverdue = ({ firstTimestamp }: Segment) =>
    firstTimestamp >= 0 && nowMs - firstTimestamp > config.maxCompactionLagMs;
  if (isOverdue(active)) log.roll();

  const stableOffset = log.lastStableOffset;
  const isOffLimits = (segment: Segment) =>
    segment === log.active ||
    segment.endOffset > stableOffset ||
    (config.minCompactionLagMs > 0 && nowMs - segment.newestMs < config.minCompactionLagMs);
  const segments = log.segments.slice(0, log.segments.findIndex(isOffLimits));
  const dirty = segments.filter(({ endOffset, size }) => size > 0 && endOffset > compaction.cleanOffset);
  const isDirtyEnough =
    bytesOf(dirty) > bytesOf(segments) * config.minCleanableRatio || dirty.some(isOverdue);
  if (segments.length === 0 || !(isDirtyEnough || nowMs >= compaction.dueAtMs)) return false;

  // A record may only give way to a newer one that is on disk.
  await log.sync();
  await new CompactionPass(log, segments, nowMs).run();
  return true;
}

const bytesOf = (segments: Segment[]) => segments.reduce((total, { size }) => total + size, 0);

/** Long keys stand in the map as their digest, which is one character longer than any plain key. */
const mapKey = ({ buffer, keyStart, keyLength }: RecordCursor) =>
  keyLength <= MAX_PLAIN_KEY_BYTES
    ? buffer.toString("latin1", keyStart, keyStart + keyLength)
    : `#${hash("sha256", buffer.subarray(keyStart, keyStart + keyLength), "binary")}`;

class CompactionPass {
  private readonly latestOffsets = new Map<string, number>();
  /** The map's offsets, in order. */
  private survivors = new Float64Array();
  private nextSurvivor = 0;
  private readonly firstMappedOffset: number;
  /** Records from here on are not in the map, and stay. */
  private mappedOffset: number;
  private readonly endOffset: number;
  private readonly aborted: Map<bigint, AbortedTransaction[]>;
  /** The producers whose current transaction has a batch left, which its marker must outlive. */
  private readonly withBatches = new Set<bigint>();
  private readonly droppedMarkers = new Set<number>();
  private dueAtMs = NEVER;

  constructor(
    private readonly log: PartitionLog,
    private readonly segments: Segment[],
    private readonly nowMs: number,
  ) {
    this.mappedOffset = Math.max(log.compaction.cleanOffset, log.startOffset);
    this.firstMappedOffset = this.mappedOffset;
    this.endOffset = segments.reduce((end, segment) => Math.max(end, segment.endOffset), 0);
    this.aborted = groupBy(log.producers.abortedBetween(0, this.endOffset), ({ producerId }) => producerId);
  }

  async run(): Promise<void> {
    const { log } = this;
    await this.mapKeys();
    this.survivors = Float64Array.from(this.latestOffsets.values()).sort();
    const forgetAborted = () => log.producers.forgetAborted((offset) => this.droppedMarkers.has(offset));
    for (const group of this.groups()) await rewriteSegments(log, group, this.filter(group), forgetAborted);
    log.compaction = { cleanOffset: this.mappedOffset, dueAtMs: this.dueAtMs };
  }

  private async mapKeys(): Promise<void> {
    const slice = new TimeSlice(this.log.storage.clock);
    for (const segment of this.segments) {
      for (const batch of segment.batches(this.mappedOffset, { lent: true })) {
        if (this.log.offline) throw this.log.offline;
        if (this.latestOffsets.size >= MAX_KEYS_PER_PASS) return;
        const header = readBatchHeader(batch);
        if (!isControl(header) && !this.isAborted(header)) {
          for (const cursor = new RecordCursor(batch, header, true); cursor.next(); ) {
            if (cursor.keyLength >= 0) this.latestOffsets.set(mapKey(cursor), cursor.offset);
          }
        }
        this.mappedOffset = header.lastOffset + 1;
        if (slice.isOver) await slice.next();
      }
    }
  }

  /** Small neighbours are merged, or a compacted log would gather files for ever. */
  private groups(): Segment[][] {
    const groups: Segment[][] = [];
    let group: Segment[] = [];
    let size = 0;
    for (const segment of this.segments) {
      if (segment.baseOffset >= this.mappedOffset) break;
      size += segment.size;
      const span = segment.endOffset - (group[0]?.baseOffset ?? 0);
      if (group.length === 0 || size > this.log.config.segmentBytes || span > MAX_SEGMENT_OFFSETS) {
        group = [];
        size = segment.size;
        groups.push(group);
      }
      group.push(segment);
    }
    return groups;
  }

  private *filter(group: Segment[]): Generator<Buffer | undefined> {
    for (const segment of group) {
      for (const batch of segment.batches(0, { lent: true })) {
        const header = readBatchHeader(batch);
        if (header.baseOffset >= this.mappedOffset) yield batch;
        else yield isControl(header) ? this.filterMarker(batch, header) : this.filterData(batch, header);
      }
    }
  }

  private filterMarker(batch: Buffer, header: BatchHeader): Buffer | undefined {
    if (this.withBatches.delete(header.producerId)) return batch;
    // The marker is all that tells recovery of a producer's newest epoch.
    const producer = this.log.producers.byId.get(header.producerId);
    const isNeeded = producer?.epoch === header.producerEpoch && producer.batches.length === 0;
    const isExpired = this.isPastHorizon(header);
    if (isExpired) this.droppedMarkers.add(header.baseOffset);
    return this.rebuild(batch, header, () => !isExpired, isNeeded);
  }

  private filterData(batch: Buffer, header: BatchHeader): Buffer | undefined {
    const isAborted = this.isAborted(header);
    const dropsTombstones = this.isPastHorizon(header);
    const keeps = (cursor: RecordCursor) =>
      !isAborted &&
      cursor.keyLength >= 0 &&
      this.isLatest(cursor) &&
      !(cursor.valueLength < 0 && dropsTombstones);
    // A producer's last batch carries the sequence that its next one must follow.
    const isNeeded =
      this.log.producers.byId.get(header.producerId)?.batches.at(-1)?.lastOffset === header.lastOffset;
    const kept = this.rebuild(batch, header, keeps, isNeeded);
    // Even when all of it goes now: a crash before the swap is durable would bring it back without its marker.
    if (isTransactional(header)) this.withBatches.add(header.producerId);
    return kept;
  }

  /** The batch with only the records that `keeps` accepts. An empty one stays only if it is needed. */
  private rebuild(
    batch: Buffer,
    header: BatchHeader,
    keeps: (cursor: RecordCursor) => boolean,
    isNeeded: boolean,
  ) {
    const kept: { tail: Buffer; timestamp: number }[] = [];
    let isTemporary = false;
    for (const cursor = new RecordCursor(batch, header); cursor.next(); ) {
      if (!keeps(cursor)) continue;
      kept.push({ tail: cursor.tail, timestamp: header.baseTimestamp + cursor.timestampDelta });
      isTemporary ||= cursor.valueLength < 0 || isControl(header);
    }
    // The last batch tells readers how far the compacted stretch goes.
    if (kept.length === 0 && !isNeeded && header.lastOffset + 1 !== this.endOffset) return undefined;

    const getsHorizon = isTemporary && !(header.attributes & BatchFlag.DeleteHorizon);
    const horizonMs = Math.min(this.nowMs + this.log.config.deleteRetentionMs, 2 ** 50);
    const baseTimestamp = getsHorizon ? horizonMs : header.baseTimestamp;
    if (isTemporary) this.dueAtMs = Math.min(this.dueAtMs, baseTimestamp);
    if (kept.length === header.recordCount && !getsHorizon) return batch;

    const body = new Writer();
    for (const { tail, timestamp } of kept) writeRecord(body, timestamp - baseTimestamp, tail);
    const codec = kept.length > 0 ? codecOf(header) : Codec.none;
    const flags = (header.attributes & ~BatchFlag.CodecMask) | (getsHorizon ? BatchFlag.DeleteHorizon : 0);
    const rebuilt = Buffer.concat([batch.subarray(0, BATCH_HEADER_BYTES), compress(codec, body.toBuffer())]);
    rebuilt.writeInt16BE(flags | codec, BatchField.Attributes);
    rebuilt.writeInt32BE(kept.length, BatchField.RecordCount);
    writeInt64(rebuilt, baseTimestamp, BatchField.BaseTimestamp);
    if (kept.length > 0 && !(flags & BatchFlag.LogAppendTime)) {
      const maxTimestamp = kept.reduce((max, { timestamp }) => Math.max(max, timestamp), -1);
      writeInt64(rebuilt, maxTimestamp, BatchField.MaxTimestamp);
    }
    return sealBatch(rebuilt);
  }

  /** A record that went into the map needs no second look at its key. */
  private isLatest(cursor: RecordCursor): boolean {
    const { offset } = cursor;
    if (offset < this.firstMappedOffset) return offset >= (this.latestOffsets.get(mapKey(cursor)) ?? 0);
    while ((this.survivors[this.nextSurvivor] ?? NEVER) < offset) this.nextSurvivor++;
    return this.survivors[this.nextSurvivor] === offset;
  }

  private isPastHorizon({ attributes, baseTimestamp }: BatchHeader): boolean {
    return (attributes & BatchFlag.DeleteHorizon) !== 0 && baseTimestamp <= this.nowMs;
  }

  private isAborted(header: BatchHeader): boolean {
    const aborts = isTransactional(header) ? this.aborted.get(header.producerId) : undefined;
    if (!aborts) return false;
    const next =
      aborts[firstIndex(aborts.length, (index) => (aborts[index]?.markerOffset ?? 0) > header.baseOffset)];
    return next !== undefined && next.firstOffset <= header.baseOffset;
  }
}
