import { setImmediate as nextTurn } from "node:timers/promises";
import { refusal } from "@/lib/contract/errors";
import { ConnectionError, KafkaError } from "@/lib/kafka/errors";
import { sizeOf } from "../send/batches";
import type { OutgoingRecord, Sender } from "../send/sender";
import type { LineReader } from "./line-readers";
import { LineProblem, linesOf } from "./lines";

/** A slice takes a few milliseconds to parse, after which pages get their turn. */
const SLICE_LINES = 1000;
const SLICE_BYTES = 2 ** 20;
/** Each acknowledgement waits for a disk, so several slices share one. */
const SLICES_PER_SEND = 16;

/** The file is parsed anew for each pass, since its records as objects would take many times its size. */
async function* slicesOf(file: Buffer, read: LineReader) {
  let slice = { records: [] as OutgoingRecord[], firstLine: 1, bytes: 0 };
  for (const [line, number] of linesOf(file)) {
    try {
      const record = line.length > 0 && read(line);
      if (record) slice.records.push(record);
      // A key or headers that all lines share can be far longer than a line.
      slice.bytes += Math.max(line.length, record ? sizeOf(record) : 0);
    } catch (error) {
      throw error instanceof LineProblem
        ? refusal("BAD_LINE", { line: number, problem: error.message })
        : error;
    }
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
  read: LineReader,
  objectionTo: (record: OutgoingRecord) => string | undefined,
) {
  const found = { count: 0, tombstones: 0 };
  const slices = slicesOf(file, (line) => {
    const record = read(line);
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
export async function sendImport(file: Buffer, sender: Sender, read: LineReader): Promise<void> {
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
  for await (const slice of slicesOf(file, read)) {
    if (waiting.push(slice) === SLICES_PER_SEND) await flush();
  }
  await flush();
}
