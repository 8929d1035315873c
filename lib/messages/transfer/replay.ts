import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import { refusal } from "@/lib/contract/errors";
import type { Range } from "@/lib/contract/transfers";
import type { Partitioning, Report } from "@/lib/contract/transfers-fields";
import { schemaIdOf } from "@/lib/schemas";
import { Decoder } from "../decode/decoder";
import { borrowClient } from "../log/clients";
import { decodeCursor, encodeCursor } from "../log/cursor";
import type { StoredRecord } from "../log/record";
import { Scan, type ScanOptions } from "../scan";
import { sizeOf } from "../send/batches";
import { openSender } from "../send/open";
import type { OutgoingRecord } from "../send/sender";
import type { Source } from "../source";
import { deadLetterOf } from "./dead-letters";
import { partitionFor, reportOf } from "./placing";

/** Beyond these, the bytes only look like ids or origins, and a list of them would help no one. */
const MAX_SCHEMA_IDS = 1000;
const MAX_ORIGINS = 50;
const STEP_BYTES = 8 * 2 ** 20;
const STEP_MS = 100;

export interface ReplayOrder {
  range: Range;
  /** Where each partition ended when the messages were counted. */
  until?: string | undefined;
  destination: { settings: ClusterSettings; topic: string };
  partitioning: Partitioning;
}

/** Both passes see the same records, each beside what would be sent for it. */
async function prepare(
  source: Source,
  { range, until, destination, partitioning }: ReplayOrder,
  options: ScanOptions,
) {
  const ends = until === undefined ? undefined : decodeCursor(source.topic, until).positions;
  const ranges = ends && new Map([...ends].map(([partition, end]) => [partition, { end }]));
  const scan = await Scan.open(source, range, { ...options, ranges });
  // One that was added since.
  for (const { partition } of scan.bounds) if (ends && !ends.has(partition)) scan.drop(partition);
  const { client, release } = borrowClient(destination.settings);
  const sender = await openSender(client, destination.topic).catch((error) => {
    release();
    throw error;
  });
  const copyOf = (record: StoredRecord): OutgoingRecord => {
    const { key, value, headers } = record;
    return { key, value, headers, partition: partitionFor(record, partitioning, sender) };
  };
  return { scan, sender, copyOf, release };
}

/** Many integers start as the framing does, so the decoder has the last word. */
function schemaIdFinder(source: Source) {
  const ids = new Set<number>();
  const decoder = new Decoder({ ...source, keyFormat: "auto", valueFormat: "auto" });
  const isNew = (bytes: Buffer | null) => {
    const id = bytes && schemaIdOf(bytes);
    return id ? !ids.has(id) : false;
  };
  async function add(records: StoredRecord[]) {
    if (ids.size >= MAX_SCHEMA_IDS) return;
    for (const record of await decoder.decode(
      records.filter(({ key, value }) => isNew(key) || isNew(value)),
    )) {
      for (const part of [record.key, record.value]) if (part?.schemaId) ids.add(part.schemaId);
    }
  }
  return { ids, add };
}

/** Reads all that a replay would send, and refuses if the destination would refuse any of it. */
export async function* survey(
  source: Source,
  order: ReplayOrder & { findIds: boolean },
  signal: AbortSignal,
) {
  const { scan, sender, copyOf, release } = await prepare(source, order, { signal, lent: true });
  release();
  const totals = { count: 0, sizeBytes: 0, tombstones: 0 };
  const origins = new Map<string, number>();
  const finder = schemaIdFinder(source);
  for await (const records of scan.originals()) {
    if (order.findIds) await finder.add(records);
    for (const record of records) {
      const { partition, offset, key, value, headers } = record;
      const problem = sender.objectionTo(copyOf(record));
      if (problem) throw refusal("REPLAY_REFUSED", { partition, offset: String(offset), problem });
      totals.count++;
      totals.sizeBytes += (key?.length ?? 0) + (value?.length ?? 0);
      for (const header of headers)
        totals.sizeBytes += Buffer.byteLength(header.key) + (header.value?.length ?? 0);
      if (!value) totals.tombstones++;
      const origin = headers.length > 0 && deadLetterOf(headers)?.topic;
      if (origin && (origins.size < MAX_ORIGINS || origins.has(origin))) {
        origins.set(origin, (origins.get(origin) ?? 0) + 1);
      }
    }
  }
  const positions = new Map([...scan.extents].map(([partition, { end }]) => [partition, end]));
  const { unsettled, undecided } = scan.progress;
  yield {
    ...totals,
    unsettled,
    undecided: undecided?.count ?? 0,
    schemaIds: [...finder.ids].sort((a, b) => a - b),
    origins: [...origins].map(([topic, count]) => ({ topic, count })).sort((a, b) => b.count - a.count),
    until: order.until ?? encodeCursor(source.topic, { backward: false, newestFirst: false, positions }),
  };
}

/**
 * Each step sends at most `stepSize` messages and reports all so far. Nothing is on its way between two steps,
 * so the caller sets the pace, and a caller that stops knows exactly what was sent.
 */
export async function* replay(
  source: Source,
  order: ReplayOrder & { stepSize: number },
  signal: AbortSignal,
): AsyncGenerator<Report> {
  const { scan, sender, copyOf, release } = await prepare(source, order, { signal });
  let step = { records: [] as OutgoingRecord[], bytes: 0, began: performance.now() };
  async function flush() {
    await sender.send(step.records);
    step = { records: [], bytes: 0, began: performance.now() };
    return reportOf(sender);
  }
  try {
    for await (const records of scan.originals()) {
      for (const record of records) {
        step.bytes += sizeOf(record);
        if (step.records.push(copyOf(record)) >= order.stepSize || step.bytes >= STEP_BYTES)
          yield await flush();
      }
      if (performance.now() - step.began > STEP_MS) yield await flush();
    }
    yield await flush();
  } catch (error) {
    yield reportOf(sender);
    throw error;
  } finally {
    release();
  }
}
