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

/** `tail` is the record from its offset delta on. */
export function writeRecord(writer: Writer, timestampDelta: number, tail: Buffer): void {
  const zigzag = timestampDelta < 0 ? -2 * timestampDelta - 1 : 2 * timestampDelta;
  let deltaBytes = 1;
  while (zigzag >= 128 ** deltaBytes) deltaBytes++;
  writer.varint(1 + deltaBytes + tail.length);
  writer.int8(0);
  writer.varint(timestampDelta);
  writer.bytes(tail);
}

function recordTail({ key = null, value, headers = [] }: RecordInput, offsetDelta: number): Buffer {
  const writer = new Writer();
  writer.varint(offsetDelta);
  writeSized(writer, key);
  writeSized(writer, value);
  writer.varint(headers.length);
  for (const header of headers) {
    writeSized(writer, Buffer.from(header.key));
    writeSized(writer, header.value);
  }
  return writer.toBuffer();
}

/** A batch at offset 0, as a producer sends it. */
export function buildBatch(records: readonly RecordInput[], options: BatchOptions = {}): Buffer {
  const { codec = Codec.none, producerId = NO_PRODUCER_ID, producerEpoch = -1, baseSequence = -1 } = options;
  const baseTimestamp = records[0]?.timestamp ?? -1;
  let maxTimestamp = baseTimestamp;
  const body = new Writer();
  records.forEach((record, index) => {
    maxTimestamp = Math.max(maxTimestamp, record.timestamp);
    writeRecord(body, record.timestamp - baseTimestamp, recordTail(record, index));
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
  return sealBatch(Buffer.concat([header, compress(codec, body.toBuffer())]));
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
