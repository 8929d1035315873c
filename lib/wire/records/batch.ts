import { crc32c } from "@node-rs/crc32";

/** Where each field lies in a record batch's header (magic 2). */
export const BatchField = {
  BaseOffset: 0,
  Length: 8,
  LeaderEpoch: 12,
  Magic: 16,
  Crc: 17,
  Attributes: 21,
  LastOffsetDelta: 23,
  BaseTimestamp: 27,
  MaxTimestamp: 35,
  ProducerId: 43,
  ProducerEpoch: 51,
  BaseSequence: 53,
  RecordCount: 57,
} as const;

export const BatchFlag = {
  CodecMask: 0x07,
  LogAppendTime: 0x08,
  Transactional: 0x10,
  Control: 0x20,
  /** The base timestamp tells when compaction may drop the batch's tombstones or marker. */
  DeleteHorizon: 0x40,
} as const;

export const BATCH_MAGIC = 2;
export const BATCH_HEADER_BYTES = 61;
/** The base offset and the length, which the length does not count. */
export const BATCH_PREFIX_BYTES = 12;
export const NO_PRODUCER_ID = -1n;

/** Offsets and times are numbers here, exact up to 2^53. */
export interface BatchHeader {
  baseOffset: number;
  lastOffset: number;
  /** Of the whole batch. */
  size: number;
  leaderEpoch: number;
  magic: number;
  attributes: number;
  baseTimestamp: number;
  maxTimestamp: number;
  producerId: bigint;
  producerEpoch: number;
  baseSequence: number;
  recordCount: number;
}

export const readInt64 = (buffer: Buffer, position: number) =>
  buffer.readInt32BE(position) * 2 ** 32 + buffer.readUInt32BE(position + 4);

export const batchSizeAt = (buffer: Buffer, start: number) =>
  BATCH_PREFIX_BYTES + buffer.readInt32BE(start + BatchField.Length);

/** The buffer must hold `BATCH_HEADER_BYTES` from `start`. */
export function readBatchHeader(buffer: Buffer, start = 0): BatchHeader {
  const baseOffset = readInt64(buffer, start);
  const producerId = readInt64(buffer, start + BatchField.ProducerId);
  return {
    baseOffset,
    lastOffset: baseOffset + buffer.readInt32BE(start + BatchField.LastOffsetDelta),
    size: batchSizeAt(buffer, start),
    leaderEpoch: buffer.readInt32BE(start + BatchField.LeaderEpoch),
    magic: buffer.readInt8(start + BatchField.Magic),
    attributes: buffer.readInt16BE(start + BatchField.Attributes),
    baseTimestamp: readInt64(buffer, start + BatchField.BaseTimestamp),
    maxTimestamp: readInt64(buffer, start + BatchField.MaxTimestamp),
    producerId: Number.isSafeInteger(producerId)
      ? BigInt(producerId)
      : buffer.readBigInt64BE(start + BatchField.ProducerId),
    producerEpoch: buffer.readInt16BE(start + BatchField.ProducerEpoch),
    baseSequence: buffer.readInt32BE(start + BatchField.BaseSequence),
    recordCount: buffer.readInt32BE(start + BatchField.RecordCount),
  };
}

export const isControl = (header: BatchHeader) => (header.attributes & BatchFlag.Control) !== 0;
export const isTransactional = (header: BatchHeader) => (header.attributes & BatchFlag.Transactional) !== 0;
export const codecOf = (header: BatchHeader) => header.attributes & BatchFlag.CodecMask;

const checksum = (batch: Buffer) => crc32c(batch.subarray(BatchField.Attributes));

export const hasValidCrc = (batch: Buffer) => batch.readUInt32BE(BatchField.Crc) === checksum(batch);

/** Sets the length and the checksum after the rest has been written or changed. */
export function sealBatch(batch: Buffer): Buffer {
  batch.writeInt32BE(batch.length - BATCH_PREFIX_BYTES, BatchField.Length);
  batch.writeUInt32BE(checksum(batch), BatchField.Crc);
  return batch;
}

/** Each whole batch in a fetch reply or a segment, as a view. A cut-off last one is left out. */
export function* splitBatches(buffer: Buffer): Generator<Buffer> {
  for (let start = 0; start + BATCH_HEADER_BYTES <= buffer.length; ) {
    const size = batchSizeAt(buffer, start);
    if (size < BATCH_HEADER_BYTES || start + size > buffer.length) return;
    yield buffer.subarray(start, start + size);
    start += size;
  }
}
