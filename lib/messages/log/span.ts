import { refusal } from "@/lib/contract/errors";
import type { FetchedPartition } from "@/lib/kafka/records";
import { FULL_FETCH_BYTES } from "@/lib/kafka/spare-frames";
import {
  BATCH_MAGIC,
  BatchField,
  type BatchHeader,
  hasValidCrc,
  isControl,
  readBatchHeader,
  readInt64,
  splitBatches,
  trackAborts,
} from "@/lib/wire/records";

/** A page needs little of each partition and a search all of it, so fetches start small and grow. */
const FIRST_FETCH_BYTES = 64 * 1024;
const FIRST_WINDOW = 64;
/** The share of a fetch that is left free, as a window that does not fit must be fetched again. */
const SLACK = 0.03;
const MAX_WINDOW_GROWTH = 8;

export interface Batch {
  bytes: Buffer;
  header: BatchHeader;
  aborted: boolean;
}

/** The data batches of the offsets from `start` up to `end`, in log order. The outer ones may reach beyond. */
export interface Chunk {
  partition: number;
  start: number;
  end: number;
  batches: Batch[];
}

/** The offsets of one partition that are still to be read, from either end. It does no I/O. */
export class Span {
  private budget = FIRST_FETCH_BYTES;
  /** As the last answer had them. */
  private seen = { bytesPerOffset: Number.POSITIVE_INFINITY, largestBatch: 0 };
  /** Kafka reads only forwards, so going back takes windows of this many offsets. */
  private window = FIRST_WINDOW;
  /** Where a fetch last fell short of its window. One that started below it would only do so again. */
  private floor = 0;

  constructor(
    readonly partition: number,
    public start: number,
    public end: number,
    readonly backward: boolean,
  ) {}

  get isRead(): boolean {
    return this.start >= this.end;
  }

  get fetchOffset(): number {
    if (!this.backward) return this.start;
    return Math.max(this.start, this.end - this.window, this.floor < this.end ? this.floor : 0);
  }

  get isEndless(): boolean {
    return this.end === Number.POSITIVE_INFINITY;
  }

  /** A broker fills it even where the span ends sooner. */
  get maxBytes(): number {
    const { bytesPerOffset, largestBatch } = this.seen;
    const ample = 2 * (bytesPerOffset * (this.end - this.fetchOffset) + largestBatch);
    return Math.min(this.budget, Math.max(FIRST_FETCH_BYTES, Math.ceil(ample)));
  }

  /** Takes the answer to a fetch at `fetchOffset`. Undefined when it holds no whole batch. */
  take(answer: Pick<FetchedPartition, "records" | "abortedTransactions">): Chunk | undefined {
    const from = this.fetchOffset;
    const { batches, reached, size } = this.walk(answer, from);
    // Nothing may also mean that the next batch is larger than the limit.
    if (reached > from || !this.isEndless) this.budget = Math.min(FULL_FETCH_BYTES, this.budget * 4);
    if (reached === from) return undefined;

    const offsets = batches.reduce((sum, { header }) => sum + header.lastOffset + 1 - header.baseOffset, 0);
    const largestBatch = batches.reduce((most, { bytes }) => Math.max(most, bytes.length), 0);
    if (offsets > 0) this.seen = { bytesPerOffset: size / offsets, largestBatch };
    if (!this.backward) return this.consume(from, Math.min(reached, this.end), batches);

    if (reached < this.end) {
      this.window = Math.min(this.end - reached, reached - from);
      this.floor = reached;
      return this.consume(this.end, this.end, []);
    }
    const start = Math.max(this.start, Math.min(from, batches[0]?.header.baseOffset ?? from));
    // A fetch starts with the whole batch that holds its offset, which is room that the window cannot use.
    const room = Math.max(1, this.budget * (1 - SLACK) - largestBatch);
    this.window = Math.ceil((this.end - start) * Math.min(MAX_WINDOW_GROWTH, room / size));
    return this.consume(start, this.end, batches);
  }

  /** No batch lies from `fetchOffset` up to `stableEnd`, as compaction may leave a log. */
  skipGap(stableEnd: number): Chunk {
    return this.consume(this.fetchOffset, Math.min(this.end, stableEnd), []);
  }

  private consume(start: number, end: number, batches: Batch[]): Chunk {
    if (this.backward) this.end = start;
    else this.start = end;
    return { partition: this.partition, start, end, batches };
  }

  private walk({ records, abortedTransactions }: Parameters<Span["take"]>[0], from: number) {
    const unreadable = (offset: number, detail: string) =>
      refusal("BATCH_UNREADABLE", { partition: this.partition, offset, detail });
    const isAborted = trackAborts(abortedTransactions);
    const batches: Batch[] = [];
    let reached = from;
    let size = 0;
    const isOldFormat = () => (records?.[size + BatchField.Magic] ?? BATCH_MAGIC) !== BATCH_MAGIC;

    for (const bytes of records ? splitBatches(records) : []) {
      if (isOldFormat()) break;
      const header = readBatchHeader(bytes);
      if (header.baseOffset >= this.end) return { batches, reached: this.end, size };
      if (!hasValidCrc(bytes)) throw unreadable(header.baseOffset, "its checksum is wrong.");
      const aborted = isAborted(header);
      if (!isControl(header) && header.recordCount > 0) batches.push({ bytes, header, aborted });
      reached = Math.max(reached, header.lastOffset + 1);
      size += bytes.length;
    }
    // The start of a batch that was cut off still tells how far a gap reaches.
    if (records && records[size + BatchField.Magic] === BATCH_MAGIC) {
      reached = Math.max(reached, Math.min(this.end, readInt64(records, size)));
    }
    if (reached === from && isOldFormat()) throw unreadable(from, "it has a format from before Kafka 0.11.");
    return { batches, reached, size };
  }
}
