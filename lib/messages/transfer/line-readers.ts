import type { ProduceLinesInput } from "@/lib/contract/transfers";
import type { Partitioning } from "@/lib/contract/transfers-fields";
import type { OutgoingRecord, Sender } from "../send/sender";
import { fromLine } from "./json-lines";
import { LineProblem } from "./lines";
import { partitionFor } from "./placing";

/** Gives undefined for a line that holds no message, and throws a `LineProblem` for a bad one. */
export type LineReader = (line: Buffer) => OutgoingRecord | undefined;

export function jsonLineReader(
  sender: Sender,
  { partitioning, keepTimestamps }: { partitioning: Partitioning; keepTimestamps: boolean },
): LineReader {
  return (line) => {
    const record = fromLine(line);
    if (!record) return undefined;
    if (partitioning === "same" && record.partition === undefined)
      throw new LineProblem('it has no "partition" to keep');
    if (keepTimestamps && record.timestamp === undefined)
      throw new LineProblem('it has no "timestamp" to keep');
    record.partition = partitionFor(record, partitioning, sender);
    if (!keepTimestamps) record.timestamp = undefined;
    return record;
  };
}

export function plainLineReader(input: ProduceLinesInput): LineReader {
  const { partition, keySeparator } = input;
  const headers = input.headers.map(({ key, value }) => ({ key, value: Buffer.from(value) }));
  if (keySeparator === undefined) {
    const key = input.key === undefined ? null : Buffer.from(input.key);
    return (value) => ({ partition, key, value, headers });
  }
  const separator = Buffer.from(keySeparator);
  return (line) => {
    const at = line.indexOf(separator);
    if (at < 0) throw new LineProblem(`it has no "${keySeparator}"`);
    return { partition, key: line.subarray(0, at), value: line.subarray(at + separator.length), headers };
  };
}
