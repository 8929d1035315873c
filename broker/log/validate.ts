import { MalformedError, writeInt64 } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import {
  BATCH_HEADER_BYTES,
  BATCH_MAGIC,
  BATCH_PREFIX_BYTES,
  BatchField,
  BatchFlag,
  type BatchHeader,
  batchSizeAt,
  codecOf,
  compress,
  DecompressionLimitError,
  decompress,
  hasValidCrc,
  isControl,
  isTransactional,
  MAX_DECOMPRESSED_BYTES,
  RecordCursor,
  readBatchHeader,
  sealBatch,
} from "@/lib/wire/records";
import { Refusal } from "../refusal";
import type { LogConfig } from "./log-config";

/** A reply names the bad records, but not a million of them. */
const MAX_RECORD_ERRORS = 1000;
/** The smallest message of any of Kafka's formats. */
const MIN_MESSAGE_BYTES = 26;

/** A refusal that says which records of the batch caused it. */
export class RecordsRefusal extends Refusal {
  constructor(
    code: ErrorCode,
    readonly recordErrors: { batchIndex: number; batchIndexErrorMessage: string }[],
  ) {
    super(code, `The batch was refused for its records: ${recordErrors[0]?.batchIndexErrorMessage}`);
  }
}

/** What the batches of one request share. */
export interface RequestScope {
  nowMs: number;
  expandedBytes: number;
}

const invalid = (message: string) => new Refusal(ErrorCode.InvalidRecord, message);

/** The header of the one batch that a producer may send to a partition. */
export function readSingleBatch(records: Buffer | null): BatchHeader {
  if (!records || records.length < BATCH_PREFIX_BYTES) throw invalid("The request holds no record batch");
  const size = batchSizeAt(records, 0);
  if (size < MIN_MESSAGE_BYTES)
    throw new Refusal(ErrorCode.CorruptMessage, `A batch cannot be ${size} bytes long`);
  if (size > records.length) throw invalid("The request holds no whole record batch");
  const magic = records.readInt8(BatchField.Magic);
  if (magic < 0 || magic > BATCH_MAGIC)
    throw new Refusal(ErrorCode.CorruptMessage, `Magic ${magic} is unknown`);
  if (magic !== BATCH_MAGIC) throw invalid("Only record batches of magic 2 are accepted");
  if (size < BATCH_HEADER_BYTES)
    throw new Refusal(ErrorCode.CorruptMessage, "The batch is shorter than its header");
  if (size < records.length) throw invalid("A partition takes exactly one record batch in each request");
  return readBatchHeader(records);
}

/** Checks a producer's batch, record by record, and returns it as it is to be stored: as a rule, untouched. */
export function validateBatch(
  batch: Buffer,
  header: BatchHeader,
  config: LogConfig,
  request: RequestScope,
): Buffer {
  const { nowMs } = request;
  if (header.baseOffset !== 0) throw invalid("A producer's batch must have base offset 0");
  checkSize(batch, config);
  if (!hasValidCrc(batch))
    throw new Refusal(ErrorCode.CorruptMessage, "The batch does not match its checksum");
  checkHeader(header);
  const maxTimestamp = checkRecords(batch, header, config, request);

  const codec = config.codec ?? codecOf(header);
  const timestamp = config.logAppendTime ? nowMs : maxTimestamp;
  const kept = header.attributes & BatchFlag.Transactional;
  const attributes = kept | codec | (config.logAppendTime ? BatchFlag.LogAppendTime : 0);
  if (attributes === header.attributes && timestamp === header.maxTimestamp) return batch;

  let stored = batch;
  if (codec !== codecOf(header)) {
    const records = decompress(codecOf(header), batch.subarray(BATCH_HEADER_BYTES));
    stored = Buffer.concat([
      batch.subarray(0, BATCH_HEADER_BYTES),
      compress(codec, records, config.codecLevel),
    ]);
    checkSize(stored, config);
  }
  stored.writeInt16BE(attributes, BatchField.Attributes);
  writeInt64(stored, timestamp, BatchField.MaxTimestamp);
  Object.assign(header, { attributes, maxTimestamp: timestamp, size: stored.length });
  return sealBatch(stored);
}

function checkSize({ length }: Buffer, { maxBatchBytes, segmentBytes }: LogConfig): void {
  if (length > maxBatchBytes) {
    throw new Refusal(
      ErrorCode.MessageTooLarge,
      `The batch has ${length} bytes; max.message.bytes is ${maxBatchBytes}`,
    );
  }
  if (length > segmentBytes) {
    throw new Refusal(
      ErrorCode.RecordListTooLarge,
      `The batch has ${length} bytes; segment.bytes is ${segmentBytes}`,
    );
  }
}

function checkHeader(header: BatchHeader): void {
  if (header.recordCount <= 0 || header.recordCount !== header.lastOffset + 1) {
    throw invalid(
      `The batch spans ${header.lastOffset + 1} offsets and states ${header.recordCount} records`,
    );
  }
  if (header.producerId >= 0n && header.baseSequence < 0) throw invalid("The batch has a negative sequence");
  if (header.producerId < 0n && isTransactional(header)) throw invalid("A transaction needs a producer id");
  if (isControl(header)) throw invalid("Clients cannot write control records");
}

/** Many small batches must not do together what one may not. One that fails counts as the largest. */
function openWithinLimit(batch: Buffer, header: BatchHeader, request: RequestScope): RecordCursor {
  if (codecOf(header) === 0) return new RecordCursor(batch, header);
  if (request.expandedBytes > MAX_DECOMPRESSED_BYTES) throw new DecompressionLimitError();
  request.expandedBytes += MAX_DECOMPRESSED_BYTES;
  const cursor = new RecordCursor(batch, header, true);
  request.expandedBytes += cursor.expandedBytes - MAX_DECOMPRESSED_BYTES;
  return cursor;
}

/** Returns the greatest timestamp, which not every client puts into the header. */
function checkRecords(batch: Buffer, header: BatchHeader, config: LogConfig, request: RequestScope): number {
  const { nowMs } = request;
  const earliest = config.logAppendTime ? Number.NEGATIVE_INFINITY : nowMs - config.timestampBeforeMaxMs;
  const latest = config.logAppendTime ? Number.POSITIVE_INFINITY : nowMs + config.timestampAfterMaxMs;
  const claimsAppendTime = config.logAppendTime && (header.attributes & BatchFlag.LogAppendTime) !== 0;
  const maxRecordBytes = codecOf(header) === 0 ? Number.POSITIVE_INFINITY : config.maxDecompressedRecordBytes;
  const errors: RecordsRefusal["recordErrors"] = [];
  let code: ErrorCode = ErrorCode.InvalidRecord;
  let maxTimestamp = -1;
  try {
    const cursor = openWithinLimit(batch, header, request);
    for (let batchIndex = 0; errors.length < MAX_RECORD_ERRORS && cursor.next(); batchIndex++) {
      if (cursor.offsetDelta !== batchIndex) throw invalid("The records' offsets are not consecutive");
      if (cursor.size > maxRecordBytes)
        throw invalid("A record is larger than max.decompressed.message.bytes");
      const timestamp = header.baseTimestamp + cursor.timestampDelta;
      if (timestamp > maxTimestamp) maxTimestamp = timestamp;
      if (config.compacts && cursor.keyLength < 0) {
        errors.push({
          batchIndex,
          batchIndexErrorMessage: "A compacted topic takes no record without a key",
        });
      } else if (claimsAppendTime || (timestamp !== -1 && (timestamp < earliest || timestamp > latest))) {
        code = ErrorCode.InvalidTimestamp;
        errors.push({
          batchIndex,
          batchIndexErrorMessage: `The topic does not accept the timestamp ${timestamp}`,
        });
      }
    }
  } catch (error) {
    if (error instanceof DecompressionLimitError) throw new Refusal(ErrorCode.MessageTooLarge, error.message);
    throw error instanceof MalformedError ? invalid(error.message) : error;
  }
  if (errors.length > 0) throw new RecordsRefusal(code, errors);
  return maxTimestamp;
}
