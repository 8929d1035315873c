import { ErrorCode } from "@/lib/wire/errors";
import { type BatchHeader, isTransactional, type Marker } from "@/lib/wire/records";
import { Refusal } from "../refusal";
import { firstIndex } from "../system/maps";

/** A producer has at most this many batches in flight, so a retry is one of its last five. */
const REMEMBERED_BATCHES = 5;
const SEQUENCE_SPAN = 2 ** 31;

export interface RememberedBatch {
  firstSequence: number;
  lastSequence: number;
  baseOffset: number;
  lastOffset: number;
  maxTimestamp: number;
}

export interface Producer {
  epoch: number;
  coordinatorEpoch: number;
  lastTimestamp: number;
  /** By our clock: a backfill's old timestamps must not make its producer expire. */
  seenAtMs: number;
  batches: RememberedBatch[];
}

export interface AbortedTransaction {
  producerId: bigint;
  firstOffset: number;
  markerOffset: number;
  /** No transaction that was still open at the marker began before this offset. */
  stableOffset: number;
}

export interface ProducersSnapshot {
  producers: [string, Producer][];
  open: [string, number][];
  aborted: (Omit<AbortedTransaction, "producerId"> & { producerId: string })[];
}

const lastSequenceOf = (header: BatchHeader) =>
  (header.baseSequence + header.lastOffset - header.baseOffset) % SEQUENCE_SPAN;

/** What a partition knows of its producers and their transactions. All of it follows from the batches. */
export class Producers {
  readonly byId = new Map<bigint, Producer>();
  /** The first offset of each open transaction, oldest first. */
  readonly open = new Map<bigint, number>();
  /** In the order of their markers. */
  private aborted: AbortedTransaction[] = [];
  /** Ended, but by a marker that readers cannot see yet. */
  private ending: { firstOffset: number; markerOffset: number }[] = [];

  /** Returns the earlier copy if the batch is a retry, and refuses it if it does not follow on. */
  check(header: BatchHeader, mustStartAtZero: boolean): RememberedBatch | undefined {
    const { producerId, producerEpoch, baseSequence } = header;
    const producer = this.byId.get(producerId);
    if (!producer && !mustStartAtZero) return undefined;
    if (producer && producerEpoch < producer.epoch) {
      throw new Refusal(
        ErrorCode.InvalidProducerEpoch,
        `Producer ${producerId} sent epoch ${producerEpoch}, but has reached ${producer.epoch}`,
      );
    }

    const batches = producer?.epoch === producerEpoch ? producer.batches : [];
    const lastSequence = lastSequenceOf(header);
    for (const batch of batches) {
      if (batch.firstSequence === baseSequence && batch.lastSequence === lastSequence) return batch;
    }
    const expected = ((batches[batches.length - 1]?.lastSequence ?? -1) + 1) % SEQUENCE_SPAN;
    if (baseSequence !== expected) {
      throw new Refusal(
        ErrorCode.OutOfOrderSequenceNumber,
        `Producer ${producerId} sent sequence ${baseSequence} where ${expected} is next`,
      );
    }
    if (!isTransactional(header) && this.open.has(producerId)) {
      throw new Refusal(
        ErrorCode.InvalidTxnState,
        `Producer ${producerId} wrote outside its open transaction`,
      );
    }
    return undefined;
  }

  applyData(header: BatchHeader, nowMs: number): void {
    const { producerId, baseSequence, baseOffset, lastOffset, maxTimestamp } = header;
    const { batches } = this.touch(header, nowMs);
    // A coordinator's own batches have no sequence.
    if (baseSequence >= 0) {
      if (batches.length === REMEMBERED_BATCHES) batches.shift();
      const lastSequence = lastSequenceOf(header);
      batches.push({ firstSequence: baseSequence, lastSequence, baseOffset, lastOffset, maxTimestamp });
    }
    if (isTransactional(header) && !this.open.has(producerId)) this.open.set(producerId, baseOffset);
  }

  /** `marker` is undefined where compaction has emptied the batch. */
  applyMarker(header: BatchHeader, marker: Marker | undefined, nowMs: number): void {
    const { producerId, baseOffset: markerOffset } = header;
    const producer = this.touch(header, nowMs);
    if (!marker) return;
    producer.coordinatorEpoch = marker.coordinatorEpoch;
    const firstOffset = this.open.get(producerId);
    if (firstOffset === undefined) return;
    this.open.delete(producerId);
    this.ending.push({ firstOffset, markerOffset });
    if (marker.committed) return;
    const stableOffset = this.open.values().next().value ?? markerOffset + 1;
    this.aborted.push({ producerId, firstOffset, markerOffset, stableOffset });
  }

  /** Every transaction that began before the result has ended where readers can see it. */
  stableOffset(highWatermark: number): number {
    let stable = highWatermark;
    if (this.open.size > 0) stable = Math.min(stable, this.open.values().next().value as number);
    if (this.ending.length === 0) return stable;
    this.forgetEnded(highWatermark);
    return this.ending.reduce((lowest, { firstOffset }) => Math.min(lowest, firstOffset), stable);
  }

  forgetEnded(highWatermark: number): void {
    this.ending = this.ending.filter(({ markerOffset }) => markerOffset >= highWatermark);
  }

  /** The aborted transactions with records in `from` (inclusive) to `to` (exclusive). */
  abortedBetween(from: number, to: number): AbortedTransaction[] {
    const found: AbortedTransaction[] = [];
    const start = firstIndex(
      this.aborted.length,
      (index) => (this.aborted[index]?.markerOffset ?? 0) >= from,
    );
    for (let index = start; index < this.aborted.length; index++) {
      const transaction = this.aborted[index] as AbortedTransaction;
      if (transaction.firstOffset < to) found.push(transaction);
      if (transaction.stableOffset >= to) break;
    }
    return found;
  }

  /** A reader that is told of an abort and never meets its marker would drop the producer's later records. */
  forgetAborted(isMarkerGone: (markerOffset: number) => boolean): void {
    this.aborted = this.aborted.filter(({ markerOffset }) => !isMarkerGone(markerOffset));
  }

  expire(beforeMs: number): void {
    for (const [id, { seenAtMs }] of this.byId) {
      if (seenAtMs < beforeMs && !this.open.has(id)) this.byId.delete(id);
    }
  }

  snapshot(): ProducersSnapshot {
    return {
      producers: Array.from(this.byId, ([id, producer]) => [`${id}`, producer]),
      open: Array.from(this.open, ([id, firstOffset]) => [`${id}`, firstOffset]),
      aborted: this.aborted.map((entry) => ({ ...entry, producerId: `${entry.producerId}` })),
    };
  }

  restore({ producers, open, aborted }: ProducersSnapshot): void {
    for (const [id, producer] of producers) this.byId.set(BigInt(id), producer);
    for (const [id, firstOffset] of open) this.open.set(BigInt(id), firstOffset);
    this.aborted = aborted.map((entry) => ({ ...entry, producerId: BigInt(entry.producerId) }));
  }

  private touch({ producerId, producerEpoch: epoch, maxTimestamp }: BatchHeader, nowMs: number): Producer {
    let producer = this.byId.get(producerId);
    if (producer?.epoch !== epoch) {
      const coordinatorEpoch = producer?.coordinatorEpoch ?? -1;
      producer = { epoch, coordinatorEpoch, lastTimestamp: 0, seenAtMs: 0, batches: [] };
      this.byId.set(producerId, producer);
    }
    producer.lastTimestamp = maxTimestamp;
    producer.seenAtMs = nowMs;
    return producer;
  }
}
