import { writeInt64 } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import {
  BatchField,
  type BatchHeader,
  isControl,
  type Marker,
  readBatchHeader,
  readMarker,
} from "@/lib/wire/records";
import { Refusal } from "../refusal";
import { firstIndex } from "../system/maps";
import { CommitPoint } from "./commit-point";
import type { LogConfig } from "./log-config";
import type { Maintenance } from "./maintenance";
import { Producers } from "./producers";
import { Segment, type SegmentOwner, SegmentSuffix } from "./segment";
import { SharedSync } from "./shared-sync";
import type { Storage } from "./storage";

const NOT_LEADER = new Refusal(ErrorCode.NotLeaderOrFollower);
const NO_HOLD = Number.POSITIVE_INFINITY;
/** Kafka's tools count a segment's offsets in 31 bits. */
export const MAX_SEGMENT_OFFSETS = 2 ** 31 - 1;
/** Beyond this, `flush.ms` means never. */
const MAX_FLUSH_DELAY_MS = 2 ** 31;

/** What the logs in one folder share. */
export interface LogHome {
  storage: Storage;
  /** Makes the entry of a new log's folder durable. */
  syncFolder(): Promise<void>;
  maintenance: Maintenance;
}

export interface LogWatcher {
  /** What readers can see has changed. */
  onLogChange(): void;
}

/** One replica of a partition: its segments, its offsets, and the rule of what is durable. */
export class PartitionLog implements SegmentOwner {
  readonly storage: Storage;
  /** Empty until the first append, so that an unused partition costs no files. */
  segments: Segment[] = [];
  startOffset = 0;
  endOffset = 0;
  isLeader = true;
  leaderEpoch = 0;
  isUnderMinIsr = false;
  readonly commitPoint = new CommitPoint();
  /** The end of the last batch that was promised to be durable, up to which followers sync too. */
  durableOffset = 0;
  onAppend?: () => void;
  /** Where each leader epoch's batches begin. */
  epochs: { epoch: number; startOffset: number }[] = [];
  producers = new Producers();
  /** Compaction has seen the keys before this offset, and has a reason to come back at this time. */
  compaction = { cleanOffset: 0, dueAtMs: Number.MAX_SAFE_INTEGER };
  /** What recovery would have to scan. */
  bytesSinceCheckpoint = 0;
  readonly watchers = new Set<LogWatcher>();
  /** Lets a coordinator follow the transactions in its own log. */
  onMarker?: (producerId: bigint, marker: Marker) => void;
  /** Why the log takes no more requests. */
  offline?: Refusal;
  isClosing = false;

  private readonly syncs: SharedSync;
  private hasUnsynced = false;
  private hasNewFiles = false;
  private isNewFolder = false;
  private syncedOffset = 0;
  private isFlushScheduled = false;
  /** The first offset that waits for the running sync, and for the one after it. */
  private runningHold = NO_HOLD;
  private queuedHold = NO_HOLD;

  constructor(
    readonly home: LogHome,
    readonly folder: string,
    public config: LogConfig,
  ) {
    this.storage = home.storage;
    this.syncs = new SharedSync(this.storage, () => this.flush());
  }

  /** Readers never see a batch that a replica in sync lacks, nor one that is promised to be durable and is not yet. */
  get highWatermark(): number {
    return Math.min(
      this.endOffset,
      this.runningHold,
      this.queuedHold,
      Math.max(this.startOffset, this.commitPoint.offset),
    );
  }

  get lastStableOffset(): number {
    return Math.max(this.startOffset, this.producers.stableOffset(this.highWatermark));
  }

  get size(): number {
    return this.segments.reduce((total, segment) => total + segment.size, 0);
  }

  get active(): Segment | undefined {
    return this.segments[this.segments.length - 1];
  }

  /**
   * Stamps the batch with its offset and writes it, or throws and leaves the log as it was. A durable batch stays
   * hidden until `committed()` has resolved, which the caller must ask for.
   */
  append(batch: Buffer, durable: boolean, header: BatchHeader = readBatchHeader(batch)): number {
    if (!this.isLeader) throw NOT_LEADER;
    const baseOffset = this.endOffset;
    header.lastOffset += baseOffset - header.baseOffset;
    header.baseOffset = baseOffset;
    header.leaderEpoch = this.leaderEpoch;
    writeInt64(batch, baseOffset, BatchField.BaseOffset);
    batch.writeInt32BE(this.leaderEpoch, BatchField.LeaderEpoch);
    this.write(batch, header, durable);
    if (durable) this.durableOffset = this.endOffset;
    this.onAppend?.();
    return baseOffset;
  }

  /** Writes one of the leader's batches as it is. */
  appendCopy(batch: Buffer, header: BatchHeader, durable: boolean): void {
    if (!this.active) this.endOffset = header.baseOffset;
    this.write(batch, header, durable);
  }

  /** Leaves the offsets before `offset` unused. */
  skipTo(offset: number): void {
    this.endOffset = offset;
    this.roll();
  }

  setRole(isLeader: boolean, leaderEpoch: number): void {
    if (isLeader === this.isLeader && leaderEpoch === this.leaderEpoch) return;
    this.isLeader = isLeader;
    this.leaderEpoch = leaderEpoch;
    // Whether their records survive is now for the next leader to say.
    this.commitPoint.abandon(NOT_LEADER);
    this.notify();
  }

  /** Resolves once everything appended so far is on this disk and with every replica in sync. */
  committed(): Promise<void> | undefined {
    if (!this.isLeader) return Promise.reject(NOT_LEADER);
    const sync = this.sync();
    if (this.commitPoint.offset >= this.endOffset || this.offline) return sync;
    return Promise.all([sync, this.commitPoint.reached(this.endOffset)]).then(() => {});
  }

  private write(batch: Buffer, header: BatchHeader, durable: boolean): void {
    if (this.offline) throw this.offline;
    try {
      (this.hasRoomFor(header) ? (this.active as Segment) : this.roll()).append(batch, header);
    } catch (error) {
      throw this.undoWrite(error as Error);
    }

    this.hasUnsynced = true;
    if (durable) this.queuedHold = Math.min(this.queuedHold, header.baseOffset);
    this.apply(batch, header);
    if (this.highWatermark === this.endOffset) this.notify();
    if (!durable && this.config.flushMs < MAX_FLUSH_DELAY_MS) this.scheduleFlush();
  }

  /** Takes account of a batch that is in the log: a new one, or one that recovery found. */
  apply(batch: Buffer, header: BatchHeader): void {
    this.endOffset = header.lastOffset + 1;
    this.bytesSinceCheckpoint += header.size;
    if (header.leaderEpoch > (this.epochs[this.epochs.length - 1]?.epoch ?? -1)) {
      this.epochs.push({ epoch: header.leaderEpoch, startOffset: header.baseOffset });
    }
    if (header.producerId < 0n) return;
    if (isControl(header)) {
      const marker = readMarker(batch);
      this.producers.applyMarker(header, marker, this.storage.clock.now());
      this.producers.forgetEnded(this.highWatermark);
      if (marker) this.onMarker?.(header.producerId, marker);
    } else {
      this.producers.applyData(header, this.storage.clock.now());
    }
  }

  /** Whether `flush.messages` asks for a sync once this many more records are in. */
  isFlushDue(recordCount: number): boolean {
    return this.endOffset + recordCount - this.syncedOffset >= this.config.flushMessages;
  }

  /** Resolves once everything appended so far is on disk. Undefined if it already is. */
  sync(): Promise<void> | undefined {
    if (this.offline) return Promise.reject(this.offline);
    return this.hasUnsynced ? this.syncs.request() : this.syncs.pending;
  }

  /** Starts a new segment at the end of the log. */
  roll(): Segment {
    const previous = this.active;
    if (previous?.size === 0 && previous.baseOffset === this.endOffset) return previous;
    if (!previous) {
      this.storage.disk.makeFolder(this.folder);
      this.isNewFolder = true;
    }
    const segment = new Segment(this, this.endOffset, previous ? SegmentSuffix.Next : SegmentSuffix.Log);
    segment.file.open();
    this.segments.push(segment);
    this.markUnsynced(segment);
    if (previous) this.home.maintenance.request(this);
    return segment;
  }

  /** For a segment whose file, or whose name, may not be on disk. */
  markUnsynced(segment: Segment): void {
    segment.isDirty = true;
    this.hasUnsynced = true;
    this.hasNewFiles = true;
  }

  /** The segments from the one that holds `offset` on. */
  *segmentsFrom(offset: number): Generator<Segment> {
    const { segments } = this;
    let index = firstIndex(
      segments.length,
      (candidate) => (segments[candidate] as Segment).baseOffset > offset,
    );
    for (index = Math.max(0, index - 1); index < segments.length; index++) yield segments[index] as Segment;
  }

  raiseStartOffset(offset: number): void {
    if (offset <= this.startOffset) return;
    this.startOffset = offset;
    this.producers.forgetAborted((markerOffset) => markerOffset < offset);
    if ((this.segments[1]?.baseOffset ?? this.endOffset) <= offset) this.home.maintenance.request(this);
    this.notify();
  }

  onDamage(segment: Segment): void {
    if (segment.isDamaged) return;
    segment.isDamaged = true;
    this.home.maintenance.request(this);
  }

  notify(): void {
    if (this.watchers.size > 0) for (const watcher of this.watchers) watcher.onLogChange();
  }

  /** Refuses everything from now on, and resolves once the files are closed. */
  async close(reason: Refusal): Promise<void> {
    this.offline = reason;
    this.commitPoint.abandon(reason);
    this.notify();
    await this.syncs.pending?.catch(() => {});
    for (const segment of this.segments) segment.file.close();
  }

  private hasRoomFor(header: BatchHeader): boolean {
    const { active, config } = this;
    if (!active) return false;
    if (active.size === 0) return true;
    const ageMs = active.firstTimestamp < 0 ? 0 : header.maxTimestamp - active.firstTimestamp;
    return (
      active.size + header.size <= config.segmentBytes &&
      ageMs <= config.segmentMs - active.jitter * config.segmentJitterMs &&
      header.lastOffset - active.baseOffset <= MAX_SEGMENT_OFFSETS
    );
  }

  private undoWrite(cause: Error): Refusal {
    try {
      this.active?.file.truncate(this.active.size);
    } catch {
      // The next append overwrites the remains, and recovery cuts what is left of them.
    }
    return new Refusal(ErrorCode.KafkaStorageError, `The write failed: ${cause.message}`);
  }

  private scheduleFlush(): void {
    if (this.isFlushScheduled) return;
    this.isFlushScheduled = true;
    this.storage.clock.after(this.config.flushMs, () => {
      this.isFlushScheduled = false;
      this.sync()?.catch(() => {});
    });
  }

  private async flush(): Promise<void> {
    if (this.offline) throw this.offline;
    const { hasNewFiles, isNewFolder, endOffset } = this;
    const dirty = this.segments.slice(this.segments.findLastIndex((segment) => !segment.isDirty) + 1);
    for (const segment of dirty) segment.isDirty = false;
    this.hasUnsynced = this.hasNewFiles = this.isNewFolder = false;
    this.runningHold = this.queuedHold;
    this.queuedHold = NO_HOLD;
    try {
      for (const segment of dirty) {
        if (segment.isProvisional) segment.file.rename(segment.pathWith(SegmentSuffix.Log));
        await segment.file.sync();
      }
      if (hasNewFiles)
        await Promise.all([this.storage.syncFolder(this.folder), isNewFolder && this.home.syncFolder()]);
    } catch (error) {
      // After a failed sync the system may have dropped the pages, and a second one would falsely succeed.
      const message = `${this.folder} is offline until a restart, as a sync failed: ${(error as Error).message}`;
      if (!this.offline) this.storage.report("error", message);
      this.offline ??= new Refusal(ErrorCode.KafkaStorageError, message);
      this.notify();
      throw this.offline;
    }
    this.syncedOffset = endOffset;
    if (this.runningHold === NO_HOLD) return;
    this.runningHold = NO_HOLD;
    this.notify();
  }
}
