import { setImmediate as nextTurn } from "node:timers/promises";
import { refusal } from "@/lib/contract/errors";
import type { Partitioning } from "@/lib/contract/transfers-fields";
import { ConnectionError, KafkaError } from "@/lib/kafka/errors";
import type { OutgoingRecord, Sender } from "../send/sender";
import { fromLine, LineProblem, linesOf } from "./json-lines";
import { partitionFor } from "./placing";

/** A slice takes a few milliseconds to parse, after which pages get their turn. */
const SLICE_LINES = 1000;
const SLICE_BYTES = 2 ** 20;
/** Each acknowledgement waits for a disk, so several slices share one. */
const SLICES_PER_SEND = 16;

interface ImportOptions {
  partitioning: Partitioning;
  keepTimestamps: boolean;
}

function recordIn(line: Buffer, sender: Sender, { partitioning, keepTimestamps }: ImportOptions) {
  const record = fromLine(line);
  if (!record) return undefined;
  if (partitioning === "same" && record.partition === undefined)
    throw new LineProblem('it has no "partition" to keep');
  if (keepTimestamps && record.timestamp === undefined)
    throw new LineProblem('it has no "timestamp" to keep');
  record.partition = partitionFor(record, partitioning, sender);
  if (!keepTimestamps) record.timestamp = undefined;
  return record;
}

/** The file is parsed anew for each pass, since its records as objects would take many times its size. */
async function* slicesOf(file: Buffer, read: (line: Buffer) => OutgoingRecord | undefined) {
  let slice = { records: [] as OutgoingRecord[], firstLine: 1, bytes: 0 };
  for (const [line, number] of linesOf(file)) {
    try {
      const record = line.length > 0 && read(line);
      if (record) slice.records.push(record);
    } catch (error) {
      throw error instanceof LineProblem
        ? refusal("BAD_LINE", { line: number, problem: error.message })
        : error;
    }
    slice.bytes += line.length;
    if (number - slice.firstLine < SLICE_LINES && slice.bytes < SLICE_BYTES) continue;
    yield slice;
    slice = { records: [], firstLine: number + 1, bytes: 0 };
    await nextTurn();
  }
  yield slice;
}

/** Reads the whole file as the topic would take it, and sends nothing. */
export async function checkImport(
  file: Buffer,
  sender: Sender,
  options: ImportOptions,
  objectionTo: (record: OutgoingRecord) => string | undefined,
) {
  const found = { count: 0, tombstones: 0 };
  const slices = slicesOf(file, (line) => {
    const record = recordIn(line, sender, options);
    const objection = record && (sender.objectionTo(record) ?? objectionTo(record));
    if (objection) throw new LineProblem(objection);
    return record;
  });
  for await (const { records } of slices) {
    found.count += records.length;
    found.tombstones += records.filter(({ value }) => value === null).length;
  }
  if (found.count === 0) throw refusal("FILE_EMPTY");
  return found;
}

/** For a file that passed the check. */
export async function sendImport(file: Buffer, sender: Sender, options: ImportOptions): Promise<void> {
  const waiting: { records: OutgoingRecord[]; firstLine: number }[] = [];
  async function flush() {
    const line = waiting[0]?.firstLine ?? 1;
    await sender.send(waiting.splice(0).flatMap(({ records }) => records)).catch((error) => {
      const { sent, unconfirmed } = sender;
      if (sent + unconfirmed === 0 || !(error instanceof KafkaError || error instanceof ConnectionError))
        throw error;
      throw refusal("IMPORT_STOPPED", { sent, unconfirmed, line, detail: error.message });
    });
  }
  for await (const slice of slicesOf(file, (line) => recordIn(line, sender, options))) {
    if (waiting.push(slice) === SLICES_PER_SEND) await flush();
  }
  await flush();
}
