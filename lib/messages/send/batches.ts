import { BATCH_HEADER_BYTES, buildBatch, Codec, type RecordInput } from "@/lib/wire/records";

/** Kafka's default `max.message.bytes`. Larger batches would gain nothing, and hold up consumers. */
export const USUAL_BATCH_BYTES = 1_048_588;

/** At their longest: a record's length, attributes, two deltas, two sizes and header count; a header's sizes. */
const RECORD_OVERHEAD = 32;
const HEADER_OVERHEAD = 10;

/** No less than the record takes in a batch. */
export function sizeOf({ key, value, headers = [] }: Omit<RecordInput, "timestamp">): number {
  let size = RECORD_OVERHEAD + (key?.length ?? 0) + (value?.length ?? 0);
  for (const header of headers) {
    size += HEADER_OVERHEAD + Buffer.byteLength(header.key) + (header.value?.length ?? 0);
  }
  return size;
}

/** Runs that each fit a batch, in order. A record that is too large for that is a run of its own. */
export function splitIntoRuns<Item extends RecordInput>(records: Item[], limitBytes: number): Item[][] {
  const runs: Item[][] = [];
  let room = 0;
  for (const record of records) {
    const size = sizeOf(record);
    if (size > room) {
      runs.push([]);
      room = Math.min(limitBytes, USUAL_BATCH_BYTES) - BATCH_HEADER_BYTES;
    }
    runs.at(-1)?.push(record);
    room -= size;
  }
  return runs;
}

/** A topic's limit counts compressed bytes, so a record that came compressed may fit only that way again. */
export function buildWithin(limitBytes: number, ...[records, options]: Parameters<typeof buildBatch>) {
  const plain = buildBatch(records, options);
  // Every client reads gzip without a plug-in.
  return plain.length <= limitBytes ? plain : buildBatch(records, { ...options, codec: Codec.gzip });
}
