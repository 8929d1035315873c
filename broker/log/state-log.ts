import {
  type BatchHeader,
  type BatchOptions,
  buildBatch,
  isControl,
  isTransactional,
  type Marker,
  RecordCursor,
  type RecordHeader,
  readBatchHeader,
  readMarker,
} from "@/lib/wire/records";
import type { PartitionLog } from "./partition-log";

export interface StateRecord {
  key: Buffer;
  /** Null removes the key. */
  value: Buffer | null;
  headers?: RecordHeader[];
}

export interface RecordOrigin {
  offset: number;
  /** Set while the record waits for its transaction's marker. */
  transaction?: { producerId: bigint; producerEpoch: number };
}

/** State that is nothing but the sum of a compacted log's records. */
export interface StateMachine {
  apply(record: StateRecord, origin: RecordOrigin): void;
  applyMarker?(producerId: bigint, marker: Marker): void;
}

/** Writes the records as one batch, so that a crash keeps all or none. Returns the first one's offset. */
export function appendState(log: PartitionLog, records: StateRecord[], options?: BatchOptions): number {
  const timestamp = log.storage.clock.now();
  const batch = buildBatch(
    records.map((record) => ({ ...record, timestamp })),
    options,
  );
  const baseOffset = log.append(batch, true);
  // A failure takes the log offline, and everyone who waits for the sync is told.
  log.sync()?.catch(() => {});
  return baseOffset;
}

const transactionOf = (header: BatchHeader) =>
  isTransactional(header)
    ? { producerId: header.producerId, producerEpoch: header.producerEpoch }
    : undefined;

/** Feeds the whole log to the machine, and from then on its markers. */
export async function replayState(log: PartitionLog, machine: StateMachine): Promise<void> {
  await replayRange(log, machine, 0, Number.POSITIVE_INFINITY);
  log.onMarker = machine.applyMarker?.bind(machine);
}

/** Feeds it the batches from one offset up to another. */
export async function replayRange(log: PartitionLog, machine: StateMachine, from: number, to: number) {
  for (let offset = Math.max(from, log.startOffset); ; ) {
    try {
      for (const segment of log.segmentsFrom(offset)) {
        for (const batch of segment.batches(offset)) {
          const header = readBatchHeader(batch);
          if (header.baseOffset >= to) return;
          replayBatch(batch, header, machine);
          offset = header.lastOffset + 1;
        }
      }
      return;
    } catch (error) {
      if (!log.segments.some(({ isDamaged }) => isDamaged)) throw error;
      await log.home.maintenance.repair(log);
    }
  }
}

function replayBatch(batch: Buffer, header: BatchHeader, machine: StateMachine): void {
  if (isControl(header)) {
    const marker = readMarker(batch);
    if (marker) machine.applyMarker?.(header.producerId, marker);
    return;
  }
  const transaction = transactionOf(header);
  for (const cursor = new RecordCursor(batch, header); cursor.next(); ) {
    const { key, value, headers, offset } = cursor;
    if (key) machine.apply({ key, value, headers }, { offset, transaction });
  }
}
