import { MalformedError, Reader } from "../codec";
import { BATCH_HEADER_BYTES, BatchFlag, type BatchHeader, codecOf, readBatchHeader } from "./batch";
import { decompress } from "./compression";

/** Steps through a batch's records and checks their structure, with no object for each. */
export class RecordCursor {
  offsetDelta = 0;
  timestampDelta = 0;
  /** -1 for null. */
  keyLength = 0;
  valueLength = 0;
  /** The bytes of the current record, without its length prefix. */
  size = 0;
  /** Positions in `buffer`. */
  keyStart = 0;
  valueStart = 0;
  headerCount = 0;
  private headersStart = 0;
  private left: number;
  private readonly reader: Reader;

  constructor(
    batch: Buffer,
    readonly header: BatchHeader = readBatchHeader(batch),
    /** The records are not needed once another cursor is made. */
    lent = false,
  ) {
    const codec = codecOf(header);
    this.reader = new Reader(
      codec === 0 ? batch : decompress(codec, batch.subarray(BATCH_HEADER_BYTES), lent),
    );
    if (codec === 0) this.reader.skip(BATCH_HEADER_BYTES);
    this.left = header.recordCount;
  }

  /** Moves to the next record. Throws a `MalformedError` where the bytes and the counts disagree. */
  next(): boolean {
    const reader = this.reader;
    if (this.left <= 0) {
      if (reader.remaining > 0) throw new MalformedError("The batch holds more records than it states");
      return false;
    }
    this.left--;
    this.size = reader.varint();
    const end = reader.position + this.size;
    reader.skip(1);
    this.timestampDelta = reader.varlong();
    this.offsetDelta = reader.varint();
    this.keyLength = reader.varint();
    this.keyStart = reader.skip(Math.max(this.keyLength, 0));
    this.valueLength = reader.varint();
    this.valueStart = reader.skip(Math.max(this.valueLength, 0));
    this.headersStart = reader.position;
    this.headerCount = reader.varint();
    if (this.headerCount < 0) throw new MalformedError("A record has a negative number of headers");
    for (let index = 0; index < this.headerCount; index++) {
      reader.skip(reader.varint());
      reader.skip(Math.max(reader.varint(), 0));
    }
    if (reader.position !== end) throw new MalformedError("A record does not fill its stated size");
    return true;
  }

  /** How large the batch is without its compression. */
  get expandedBytes(): number {
    return this.reader.buffer.length;
  }

  /** What the records are read from: the batch, or its decompressed copy. */
  get buffer(): Buffer {
    return this.reader.buffer;
  }

  /** Where the current record ends in `buffer`. */
  get end(): number {
    return this.reader.position;
  }

  /** The current record, without its length prefix. */
  get bytes(): Buffer {
    return this.reader.buffer.subarray(this.reader.position - this.size, this.reader.position);
  }

  get offset(): number {
    return this.header.baseOffset + this.offsetDelta;
  }

  get timestamp(): number {
    const { attributes, maxTimestamp, baseTimestamp } = this.header;
    return attributes & BatchFlag.LogAppendTime ? maxTimestamp : baseTimestamp + this.timestampDelta;
  }

  get key(): Buffer | null {
    return this.view(this.keyStart, this.keyLength);
  }

  get value(): Buffer | null {
    return this.view(this.valueStart, this.valueLength);
  }

  get headers(): RecordHeader[] {
    if (this.headerCount === 0) return [];
    const reader = new Reader(this.reader.buffer);
    reader.skip(this.headersStart);
    return Array.from({ length: reader.varint() }, () => {
      const key = reader.text(reader.varint());
      const length = reader.varint();
      return { key, value: length < 0 ? null : reader.bytes(length) };
    });
  }

  /** The record from its offset delta on: the part that does not depend on the batch's base timestamp. */
  get tail(): Buffer {
    const reader = new Reader(this.bytes);
    reader.skip(1);
    reader.varlong();
    return reader.bytes(reader.remaining);
  }

  private view(start: number, length: number): Buffer | null {
    return length < 0 ? null : this.reader.buffer.subarray(start, start + length);
  }
}

export interface RecordHeader {
  key: string;
  value: Buffer | null;
}

export interface KafkaRecord {
  offset: bigint;
  timestamp: number;
  key: Buffer | null;
  value: Buffer | null;
  headers: RecordHeader[];
}

/** Every record of one batch. Keys and values are views of the batch or of its decompressed copy. */
export function readRecords(batch: Buffer): KafkaRecord[] {
  const baseOffset = batch.readBigInt64BE(0);
  const records: KafkaRecord[] = [];
  for (const cursor = new RecordCursor(batch); cursor.next(); ) {
    const { timestamp, key, value, headers } = cursor;
    records.push({ offset: baseOffset + BigInt(cursor.offsetDelta), timestamp, key, value, headers });
  }
  return records;
}

export interface Marker {
  committed: boolean;
  coordinatorEpoch: number;
}

/** The outcome in a control batch. Undefined for other control records, and once compaction has emptied it. */
export function readMarker(controlBatch: Buffer): Marker | undefined {
  const [record] = readRecords(controlBatch);
  const type = record?.key?.readInt16BE(2);
  if (!record?.value || (type !== 0 && type !== 1)) return undefined;
  return { committed: type === 1, coordinatorEpoch: record.value.readInt32BE(2) };
}
