import type { BatchHeader } from "@/lib/wire/records";
import { firstIndex } from "../system/maps";

/** Each entry: a batch's base offset, its position, and the greatest timestamp before it. */
const ENTRY_FIELDS = 3;
const NO_ENTRIES = new Float64Array(0);

/** Tells where in a segment to start looking for an offset or a time. The first batch needs no entry. */
export class SegmentIndex {
  /** The index knows the batches before this position. */
  coveredBytes = 0;
  /** How many of the entries are in the index file. */
  storedCount = 0;
  count = 0;
  private entries: Float64Array = NO_ENTRIES;
  private maxTimestamp = -1;

  static fromBytes(bytes: Buffer): SegmentIndex {
    const index = new SegmentIndex();
    index.entries = new Float64Array(new Uint8Array(bytes).buffer);
    index.count = index.entries.length / ENTRY_FIELDS;
    index.storedCount = index.count;
    index.coveredBytes = index.lastPosition;
    index.maxTimestamp = index.field(index.count - 1, 2);
    return index;
  }

  toBytes(): Buffer {
    return Buffer.from(this.entries.buffer, 0, this.count * ENTRY_FIELDS * Float64Array.BYTES_PER_ELEMENT);
  }

  get lastOffset(): number {
    return this.field(this.count - 1, 0);
  }

  get lastPosition(): number {
    return this.positionBefore(this.count);
  }

  /** Takes the batch that lies at `coveredBytes`. */
  add(header: BatchHeader, intervalBytes: number): void {
    if (this.coveredBytes - this.lastPosition > intervalBytes) {
      const start = this.count++ * ENTRY_FIELDS;
      if (start === this.entries.length) {
        const larger = new Float64Array(Math.max(start * 2, 8 * ENTRY_FIELDS));
        larger.set(this.entries);
        this.entries = larger;
      }
      this.entries[start] = header.baseOffset;
      this.entries[start + 1] = this.coveredBytes;
      this.entries[start + 2] = this.maxTimestamp;
    }
    this.coveredBytes += header.size;
    this.maxTimestamp = Math.max(this.maxTimestamp, header.maxTimestamp);
  }

  positionForOffset(offset: number): number {
    return this.positionBefore(firstIndex(this.count, (entry) => this.field(entry, 0) > offset));
  }

  positionForTime(timestamp: number): number {
    return this.positionBefore(firstIndex(this.count, (entry) => this.field(entry, 2) >= timestamp));
  }

  private positionBefore(entry: number): number {
    return entry === 0 ? 0 : this.field(entry - 1, 1);
  }

  private field(entry: number, field: number): number {
    return this.entries[entry * ENTRY_FIELDS + field] as number;
  }
}
