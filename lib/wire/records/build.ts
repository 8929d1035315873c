import { Writer, writeInt64 } from "../codec";
import { BATCH_HEADER_BYTES, BATCH_MAGIC, BatchField, BatchFlag, NO_PRODUCER_ID, sealBatch } from "./batch";
import { Codec, compress } from "./compression";
import type { Marker, RecordHeader } from "./read";

export interface RecordInput {
  timestamp: number;
  key?: Buffer | null;
  value: Buffer | null;
  headers?: readonly RecordHeader[];
}

export interface BatchOptions {
  codec?: number;
  producerId?: bigint;
  producerEpoch?: number;
  baseSequence?: number;
  transactional?: boolean;
  control?: boolean;
}

function writeSized(writer: Writer, value: Buffer | null): void {
  writer.varint(value ? value.length : -1);
  if (value) writer.bytes(value);
}

function varintBytes(value: number): number {
  let bytes = 1;
  for (let rest = value < 0 ? -2 * value - 1 : 2 * value; rest >= 128; rest /= 128) bytes++;
  return bytes;
}

const sizedBytes = (length = -1) => varintBytes(length) + Math.max(0, length);

/** A record's tail is all from its offset delta on. */
function writeHead(writer: Writer, timestampDelta: number, tailBytes: number): void {
  writer.varint(1 + varintBytes(timestampDelta) + tailBytes);
  writer.int8(0);
  writer.varint(timestampDelta);
}

export function writeRecord(writer: Writer, timestampDelta: number, tail: Buffer): void {
  writeHead(writer, timestampDelta, tail.length);
  writer.bytes(tail);
}

function writeNewRecord(
  writer: Writer,
  record: RecordInput,
  timestampDelta: number,
  offsetDelta: number,
): void {
  const { key = null, value, headers = [] } = record;
  let size = varintBytes(offsetDelta) + sizedBytes(key?.length) + sizedBytes(value?.length);
  for (const header of headers)
    size += sizedBytes(Buffer.byteLength(header.key)) + sizedBytes(header.value?.length);
  writeHead(writer, timestampDelta, size + varintBytes(headers.length));
  writer.varint(offsetDelta);
  writeSized(writer, key);
  writeSized(writer, value);
  writer.varint(headers.length);
  for (const header of headers) {
    writeSized(writer, Buffer.from(header.key));
    writeSized(writer, header.value);
  }
}

/** A batch at offset 0, as a producer sends it. */
export function buildBatch(records: readonly RecordInput[], options: BatchOptions = {}): Buffer {
  const { codec = Codec.none, producerId = NO_PRODUCER_ID, producerEpoch = -1, baseSequence = -1 } = options;
  const baseTimestamp = records[0]?.timestamp ?? -1;
  let maxTimestamp = baseTimestamp;
  const body = new Writer();
  records.forEach((record, index) => {
    maxTimestamp = Math.max(maxTimestamp, record.timestamp);
    writeNewRecord(body, record, record.timestamp - baseTimestamp, index);
  });

  const flags =
    (options.transactional ? BatchFlag.Transactional : 0) | (options.control ? BatchFlag.Control : 0);
  const header = Buffer.allocUnsafe(BATCH_HEADER_BYTES).fill(0);
  header.writeInt32BE(-1, BatchField.LeaderEpoch);
  header.writeInt8(BATCH_MAGIC, BatchField.Magic);
  header.writeInt16BE(codec | flags, BatchField.Attributes);
  header.writeInt32BE(records.length - 1, BatchField.LastOffsetDelta);
  writeInt64(header, baseTimestamp, BatchField.BaseTimestamp);
  writeInt64(header, maxTimestamp, BatchField.MaxTimestamp);
  header.writeBigInt64BE(producerId, BatchField.ProducerId);
  header.writeInt16BE(producerEpoch, BatchField.ProducerEpoch);
  header.writeInt32BE(baseSequence, BatchField.BaseSequence);
  header.writeInt32BE(records.length, BatchField.RecordCount);
  const pieces = codec === Codec.none ? body.finish() : [compress(codec, body.toBuffer())];
  return sealBatch(Buffer.concat([header, ...pieces]));
}

/** The control batch that ends a transaction in one partition. */
export function buildMarker(
  {
    producerId,
    producerEpoch,
    committed,
    coordinatorEpoch,
  }: Marker & { producerId: bigint; producerEpoch: number },
  timestamp: number,
): Buffer {
  const key = Buffer.from([0, 0, 0, committed ? 1 : 0]);
  const value = Buffer.alloc(6);
  value.writeInt32BE(coordinatorEpoch, 2);
  return buildBatch([{ timestamp, key, value }], {
    producerId,
    producerEpoch,
    transactional: true,
    control: true,
  });
}
