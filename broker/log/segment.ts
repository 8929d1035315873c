import { join } from "node:path";
import { ErrorCode } from "@/lib/wire/errors";
import {
  BATCH_HEADER_BYTES,
  BATCH_MAGIC,
  type BatchHeader,
  batchSizeAt,
  hasValidCrc,
  readBatchHeader,
  splitBatches,
} from "@/lib/wire/records";
import { Refusal } from "../refusal";
import { FileWindow } from "./file-window";
import { SegmentIndex } from "./segment-index";
import { File, type Storage } from "./storage";

export const SegmentSuffix = {
  Log: ".log",
  /** A new segment keeps this name until the one before it is on disk, so recovery can tell a gap from a loss. */
  Next: ".log.next",
  Rewritten: ".log.rewritten",
  Index: ".idx",
} as const;

/** What a segment needs of its log. */
export interface SegmentOwner {
  storage: Storage;
  folder: string;
  config: { indexIntervalBytes: number };
  onDamage(segment: Segment): void;
}

/** What a checkpoint keeps, so that an old segment need not be read at start. */
export interface SegmentSummary {
  baseOffset: number;
  endOffset: number;
  size: number;
  firstTimestamp: number;
  maxTimestamp: number;
}

export const isPlausible = (header: BatchHeader, bytesLeft: number) =>
  header.magic === BATCH_MAGIC &&
  header.size >= BATCH_HEADER_BYTES &&
  header.size <= bytesLeft &&
  header.lastOffset >= header.baseOffset;

/** One file of record batches, laid out as Kafka lays them out. */
export class Segment implements SegmentSummary {
  readonly file: File;
  endOffset: number;
  size = 0;
  firstTimestamp = -1;
  maxTimestamp = -1;
  isDirty = false;
  isDamaged = false;
  /** Picks this segment's share of `segment.jitter.ms`. */
  readonly jitter = Math.random();
  /** This process has not seen the bytes before here, so they are checked whenever they are read. */
  private uncheckedBytes = 0;
  /** Undefined while it is still on disk. */
  private index?: SegmentIndex = new SegmentIndex();

  constructor(
    private readonly owner: SegmentOwner,
    readonly baseOffset: number,
    suffix: string,
  ) {
    this.file = new File(owner.storage, this.pathWith(suffix));
    this.endOffset = baseOffset;
  }

  pathWith(suffix: string): string {
    return join(this.owner.folder, `${this.baseOffset}`.padStart(20, "0") + suffix);
  }

  get isProvisional(): boolean {
    return this.file.path.endsWith(SegmentSuffix.Next);
  }

  /** When its newest record was made, by the file's own time where records have none. */
  get newestMs(): number {
    return this.maxTimestamp >= 0 ? this.maxTimestamp : this.file.stat().mtimeMs;
  }

  get summary(): SegmentSummary {
    const { baseOffset, endOffset, size, firstTimestamp, maxTimestamp } = this;
    return { baseOffset, endOffset, size, firstTimestamp, maxTimestamp };
  }

  restore(summary: SegmentSummary): void {
    Object.assign(this, summary);
    this.uncheckedBytes = summary.size;
    this.index = undefined;
  }

  append(batch: Buffer, header: BatchHeader): void {
    this.file.write(batch, this.size);
    this.isDirty = true;
    this.note(header);
  }

  /** Takes account of the batch that lies at `size`. */
  note(header: BatchHeader): void {
    if (this.index?.coveredBytes === this.size) this.index.add(header, this.owner.config.indexIntervalBytes);
    if (this.firstTimestamp < 0) this.firstTimestamp = header.maxTimestamp;
    this.maxTimestamp = Math.max(this.maxTimestamp, header.maxTimestamp);
    this.endOffset = header.lastOffset + 1;
    this.size += header.size;
  }

  /** The first batch that holds `offset` or lies after it. */
  locate(offset: number): { position: number; header: BatchHeader } | undefined {
    if (offset >= this.endOffset) return undefined;
    return this.find(this.indexed().positionForOffset(offset), (header) => header.lastOffset >= offset);
  }

  /** The first batch from `offset` on with a record as late as `timestamp`. */
  locateTime(timestamp: number, offset: number): { position: number; header: BatchHeader } | undefined {
    if (this.maxTimestamp < timestamp || offset >= this.endOffset) return undefined;
    const index = this.indexed();
    return this.find(
      Math.max(index.positionForTime(timestamp), index.positionForOffset(offset)),
      (header) => header.maxTimestamp >= timestamp && header.lastOffset >= offset,
    );
  }

  /** The whole batches among the `length` bytes at `position`. */
  read(position: number, length: number, into?: Buffer): Buffer {
    const bytes = this.file.read(position, length, into);
    if (bytes.length < length) throw this.damage();
    let end = 0;
    while (end + BATCH_HEADER_BYTES <= length) {
      const size = batchSizeAt(bytes, end);
      if (size < BATCH_HEADER_BYTES) throw this.damage();
      if (end + size > length) break;
      end += size;
    }
    const batches = end === length ? bytes : bytes.subarray(0, end);
    if (position < this.uncheckedBytes) this.check(batches);
    return batches;
  }

  /** Every batch from `offset` on, for work that goes through the log. A `lent` one lasts until the next. */
  *batches(offset = this.baseOffset, { lent = false } = {}): Generator<Buffer> {
    const window = new FileWindow(this.file, this.size, undefined, lent);
    let position = offset <= this.baseOffset ? 0 : (this.locate(offset)?.position ?? this.size);
    while (position < window.end) {
      const batch = window.view(position, this.headerAt(window, position).size);
      if (!hasValidCrc(batch)) throw this.damage();
      yield batch;
      position += batch.length;
    }
  }

  saveIndex(): void {
    const index = this.index;
    if (!index || index.count === index.storedCount) return;
    this.owner.storage.writeChecked(this.pathWith(SegmentSuffix.Index), index.toBytes());
    index.storedCount = index.count;
  }

  /** Frees the memory of an index that is on disk. The next look-up loads it again. */
  dropIndex(): void {
    if (this.index?.count && this.index.count === this.index.storedCount) this.index = undefined;
  }

  removeIndex(): Promise<void> {
    return this.owner.storage.disk.remove(this.pathWith(SegmentSuffix.Index));
  }

  async remove(): Promise<void> {
    await this.removeIndex();
    await this.file.remove();
  }

  private check(batches: Buffer): void {
    let nextOffset = this.baseOffset;
    for (const batch of splitBatches(batches)) {
      // The checksum does not cover the base offset.
      const { baseOffset, lastOffset, magic } = readBatchHeader(batch);
      const isInOrder = baseOffset >= nextOffset && lastOffset < this.endOffset;
      if (magic !== BATCH_MAGIC || !isInOrder || !hasValidCrc(batch)) throw this.damage();
      nextOffset = lastOffset + 1;
    }
  }

  private find(from: number, isWanted: (header: BatchHeader) => boolean) {
    const window = new FileWindow(this.file, this.size, 512);
    for (let position = from; position < this.size; ) {
      const header = this.headerAt(window, position);
      if (isWanted(header)) return { position, header };
      // A damaged header must not make a reader skip its batch unnoticed.
      if (position < this.uncheckedBytes) this.check(window.view(position, header.size));
      position += header.size;
    }
    return undefined;
  }

  private headerAt(window: FileWindow, position: number): BatchHeader {
    const bytes = window.view(position, BATCH_HEADER_BYTES);
    const header = bytes.length === BATCH_HEADER_BYTES ? readBatchHeader(bytes) : undefined;
    if (!header || !isPlausible(header, this.size - position)) throw this.damage();
    return header;
  }

  private indexed(): SegmentIndex {
    this.index ??= this.loadIndex();
    const index = this.index;
    if (index.coveredBytes < this.size) {
      const window = new FileWindow(this.file, this.size);
      while (index.coveredBytes < this.size) {
        index.add(this.headerAt(window, index.coveredBytes), this.owner.config.indexIntervalBytes);
      }
    }
    return index;
  }

  /** An index that belongs to an earlier form of the file gives itself away by its last entry. */
  private loadIndex(): SegmentIndex {
    const stored = this.owner.storage.readChecked(this.pathWith(SegmentSuffix.Index));
    const index = stored && SegmentIndex.fromBytes(stored);
    if (!index || index.lastPosition + BATCH_HEADER_BYTES > this.size) return new SegmentIndex();
    const { baseOffset } = readBatchHeader(this.file.read(index.lastPosition, BATCH_HEADER_BYTES));
    return baseOffset === index.lastOffset ? index : new SegmentIndex();
  }

  private damage(): Refusal {
    this.owner.onDamage(this);
    return new Refusal(ErrorCode.KafkaStorageError, `${this.file.path} is damaged and is being repaired`);
  }
}
