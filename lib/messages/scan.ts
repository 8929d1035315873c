import { refusal } from "@/lib/contract/errors";
import { placeOf, type ScanProgress, type Selection } from "@/lib/contract/messages-fields";
import { reuseFrame } from "@/lib/kafka/spare-frames";
import { MalformedError } from "@/lib/wire/codec";
import { DecompressionLimitError, RecordCursor } from "@/lib/wire/records";
import { type DecodedRecord, Decoder } from "./decode/decoder";
import { compileFilter, type Filter } from "./filter";
import { compileSieve, type Sieve } from "./filter/sieve";
import { type Bounds, findBounds } from "./log/bounds";
import { borrowClient } from "./log/clients";
import type { Cursor } from "./log/cursor";
import { Fetcher } from "./log/fetcher";
import type { StoredRecord } from "./log/record";
import { type Batch, type Chunk, Span } from "./log/span";
import type { Source } from "./source";

const SLICE_RECORDS = 1000;
/** A small fetch may decompress to far more. */
const SLICE_BYTES = 4 * 1024 * 1024;

export interface ScanOptions {
  signal?: AbortSignal | undefined;
  /** Replaces `from`. */
  cursor?: Cursor | undefined;
  /** From the end towards the start. Without it, `from: "latest"` means the whole topic, oldest first. */
  backward?: boolean;
  /** Never ends: `from: "latest"` starts at the end, and a broker is given this long to have something new. */
  followMs?: number;
  /** Lists the partitions that cannot be read in the progress, where it would otherwise fail. */
  tolerant?: boolean;
  /** The reader keeps no record past its slice, so their memory can be used again. */
  lent?: boolean;
  /** Fails while the registry does, where it would give bytes. A filter implies it, as it would miss matches. */
  needsSchemas?: boolean;
  /** Narrows partitions further, each from `start` up to, but not including, `end`. */
  ranges?: Map<number, { start?: number; end?: number }> | undefined;
}

/** Consecutive records of one partition, in the order of the scan. They have not met the filter yet. */
export interface Slice {
  partition: number;
  records: StoredRecord[];
  /** The cut that follows them. */
  position: number;
  /** About how far in time the partition has been read. */
  timestamp: number | undefined;
}

/** Reads a part of a topic once, in bounded memory, and no faster than it is consumed. */
export class Scan {
  /** Where each partition's reading begins. */
  readonly origins = new Map<number, number>();
  /** Each partition's offsets, as far as `to` allows, whatever the origin. */
  readonly extents = new Map<number, { start: number; end: number }>();
  bounds: Bounds[] = [];
  /** At most this many records match. */
  totalOffsets = 0;
  readonly backward: boolean;
  private readonly decoder: Decoder;
  private readonly sieve: Sieve | undefined;
  private readonly lastTime: number;
  private readonly spans: [Span, leader: number][] = [];
  private readonly counts = { records: 0, bytes: 0, offsets: 0, unsettled: 0, expired: 0 };
  private readonly dropped = new Set<number>();
  private missing: number[] = [];
  private fetcher: Fetcher | undefined;

  private constructor(
    readonly source: Source,
    private readonly selection: Partial<Selection>,
    private readonly options: ScanOptions,
    private readonly filter: Filter | undefined,
  ) {
    this.backward = options.cursor?.backward ?? options.backward ?? false;
    this.decoder = new Decoder(source, options.needsSchemas || filter !== undefined);
    this.sieve = filter && compileSieve(filter.literals, source, this.decoder.framed);
    this.lastTime = (selection.to ? placeOf(selection.to).time : undefined) ?? Number.POSITIVE_INFINITY;
  }

  /** Checks the filter and fixes the range. It holds nothing open until it is iterated. */
  static async open(source: Source, selection: Partial<Selection>, options: ScanOptions = {}): Promise<Scan> {
    const scan = new Scan(source, selection, options, await compileFilter(selection));
    await scan.plan();
    return scan;
  }

  get isFiltered(): boolean {
    return this.filter !== undefined;
  }

  get progress(): ScanProgress {
    const { offsets, expired, ...counts } = this.counts;
    return {
      ...counts,
      fraction: this.totalOffsets > 0 ? Math.min(1, offsets / this.totalOffsets) : 1,
      expired: expired + (this.fetcher?.expired ?? 0),
      missingPartitions: [...this.missing, ...(this.fetcher?.missing ?? [])].sort((a, b) => a - b),
      undecided: this.filter?.undecided ?? null,
    };
  }

  /** The matches as masked text, in order within each partition. A step may be empty. */
  async *decoded(): AsyncGenerator<DecodedRecord[]> {
    for await (const { records } of this.wholeSlices()) yield await this.read(records);
  }

  /** The matches as they are stored. It refuses a topic that masking rules cover. */
  async *originals(): AsyncGenerator<StoredRecord[]> {
    const { masks, topic } = this.source;
    if (masks.length > 0) throw refusal("MASKED_ORIGINALS", { topic });
    for await (const { records } of this.wholeSlices()) {
      const kept = this.filter && new Set((await this.read(records)).map(({ offset }) => offset));
      yield kept ? records.filter(({ offset }) => kept.has(offset)) : records;
    }
  }

  /** Decodes, masks and then filters. */
  async read(records: StoredRecord[]): Promise<DecodedRecord[]> {
    if (records.length === 0) return [];
    const decoded = await this.decoder.decode(records);
    return this.filter?.keep(decoded) ?? decoded;
  }

  /** Reads no more of a partition. */
  drop(partition: number): void {
    this.dropped.add(partition);
    this.fetcher?.drop(partition);
  }

  /** Unmasked, so they are for `read` alone. Each answer of a broker gives at least one, if only an empty one. */
  async *slices(size = SLICE_RECORDS): AsyncGenerator<Slice> {
    const { client, release } = borrowClient(this.source.settings);
    try {
      this.fetcher = new Fetcher(client, this.source.topic, this.options.followMs);
      for (const [span, leader] of this.spans) this.fetcher.add(span, leader);
      for await (const chunks of this.fetcher.rounds(this.options.signal)) {
        this.refuseMissing(this.fetcher.missing);
        let isInUse = false;
        for (const chunk of chunks) {
          let reached = this.backward ? chunk.end : chunk.start;
          for (const slice of this.cut(chunk, size)) {
            this.counts.records += slice.records.length;
            this.counts.offsets += Math.abs(slice.position - reached);
            reached = slice.position;
            isInUse ||= !this.options.lent && slice.records.length > 0;
            yield slice;
          }
        }
        const answer = chunks.find(({ batches }) => batches.length > 0)?.batches[0]?.bytes;
        if (answer && !isInUse) reuseFrame(answer);
        if (chunks.length === 0) yield { partition: -1, records: [], position: 0, timestamp: undefined };
      }
    } finally {
      release();
    }
  }

  /** A file or a copy has no place to say that it has a hole. */
  private async *wholeSlices(): AsyncGenerator<Slice> {
    for await (const slice of this.slices()) {
      const count = this.fetcher?.expired;
      if (count && !this.options.tolerant)
        throw refusal("RECORDS_DELETED", { topic: this.source.topic, count });
      yield slice;
    }
  }

  private refuseMissing(partitions: number[]): void {
    if (partitions.length === 0 || this.options.tolerant) return;
    throw refusal("PARTITIONS_UNREADABLE", { topic: this.source.topic, partitions: partitions.join(", ") });
  }

  private async plan(): Promise<void> {
    const { cursor, followMs, ranges } = this.options;
    const { from = "earliest", to, partitions } = this.selection;
    const place = cursor || from === "earliest" || from === "latest" ? {} : placeOf(from);
    const lastOffset = (to ? placeOf(to).offset : undefined) ?? Number.POSITIVE_INFINITY;
    const { client, release } = borrowClient(this.source.settings);
    const question = { ...this.source, partitions, time: place.time };
    ({ found: this.bounds, missing: this.missing } = await findBounds(client, question).finally(release));
    this.refuseMissing(this.missing);

    for (const { partition, leader, logStart, stableEnd, logEnd, offsetAtTime } of this.bounds) {
      const range = ranges?.get(partition);
      const limit = Math.min(lastOffset + 1, range?.end ?? Number.POSITIVE_INFINITY);
      const start = Math.max(logStart, range?.start ?? 0);
      const end = Math.max(start, Math.min(stableEnd, limit));
      const atEnd = this.backward || (followMs !== undefined && from === "latest" && !cursor);
      const asked =
        cursor?.positions.get(partition) ?? (place.time === undefined ? place.offset : offsetAtTime);
      const origin = Math.max(start, Math.min(asked ?? (atEnd ? end : start), end));
      const span = this.backward
        ? new Span(partition, start, origin, true)
        : new Span(partition, origin, followMs === undefined ? end : Number.POSITIVE_INFINITY, false);

      this.origins.set(partition, origin);
      this.extents.set(partition, { start, end });
      this.totalOffsets += Math.min(span.end, end) - span.start;
      this.counts.unsettled += Math.max(0, Math.min(logEnd, limit) - Math.max(stableEnd, start));
      if (cursor && !this.backward) this.counts.expired += Math.max(0, logStart - (asked ?? logStart));
      if (!span.isRead) this.spans.push([span, leader]);
    }
  }

  private *cut(chunk: Chunk, size: number): Generator<Slice> {
    const { partition } = chunk;
    const batches = this.backward ? chunk.batches.toReversed() : chunk.batches;
    let records: StoredRecord[] = [];
    let bytes = 0;
    for (const batch of batches) {
      if (this.dropped.has(partition)) return;
      if (batch.aborted && !this.selection.aborted) continue;
      const { candidates, expandedBytes } = this.candidatesOf(batch, chunk);
      if (candidates.length > 0) bytes += expandedBytes;
      for (const record of candidates) {
        if (
          records.length >= size ||
          (bytes > SLICE_BYTES && record === candidates[0] && records.length > 0)
        ) {
          const { offset, timestamp } = records.at(-1) as StoredRecord;
          yield { partition, records, position: this.backward ? offset : offset + 1, timestamp };
          if (this.dropped.has(partition)) return;
          records = [];
          bytes = expandedBytes;
        }
        records.push(record);
      }
    }
    if (this.dropped.has(partition)) return;
    const position = this.backward ? chunk.start : chunk.end;
    yield { partition, records, position, timestamp: batches.at(-1)?.header.maxTimestamp };
  }

  private candidatesOf({ bytes, header, aborted }: Batch, { partition, start, end }: Chunk) {
    try {
      const cursor = new RecordCursor(bytes, header);
      const mayMatch = this.sieve?.(cursor.buffer);
      const candidates: StoredRecord[] = [];
      let count = 0;
      while (cursor.next()) {
        const { offset } = cursor;
        if (offset < start || offset >= end) continue;
        count++;
        if (mayMatch?.(cursor) === false || cursor.timestamp > this.lastTime) continue;
        const { timestamp, key, value, headers } = cursor;
        candidates.push({ partition, offset, timestamp, key, value, headers, aborted });
      }
      // The candidates count when their turn comes.
      this.counts.records += count - candidates.length;
      this.counts.bytes += bytes.length;
      return {
        candidates: this.backward ? candidates.reverse() : candidates,
        expandedBytes: cursor.expandedBytes,
      };
    } catch (error) {
      if (!(error instanceof MalformedError || error instanceof DecompressionLimitError)) throw error;
      throw refusal("BATCH_UNREADABLE", { partition, offset: header.baseOffset, detail: error.message });
    }
  }
}
