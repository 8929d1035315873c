import { parse } from "csv-parse/sync";
import { refusal } from "@/lib/contract/errors";
import { PartitionMap } from "@/lib/kafka/partition-map";

// The CSV of `kafka-consumer-groups --reset-offsets --export`, also as a spreadsheet saves it again.

const DELIMITERS = [",", ";", "\t", "|"];
const SAMPLE_ROWS = 50;
const TOPIC = /^[\w.-]{1,249}$/;

interface Row {
  line: number;
  cells: string[];
}

interface Columns {
  /** -1 when the file is about one group, and does not name it. */
  group: number;
  topic: number;
  partition: number;
  offset: number;
}

const bad = (line: number, problem: string) => refusal("BAD_OFFSETS_FILE", { line, problem });
const quoted = (cell: string) => JSON.stringify(cell.slice(0, 60));
const isNumeric = (cell = "") => /^[-+]?\d[\d\s.,'’_]*(e[-+]?\d+)?$/i.test(cell);

function rowsOf(text: string, delimiter: string, to = -1): Row[] {
  const rows: Row[] = [];
  parse(text, {
    delimiter,
    to,
    bom: true,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    skip_records_with_empty_values: true,
    on_record(cells, { lines }) {
      rows.push({ line: lines, cells: cells.map((cell) => cell.trim()) });
      return cells;
    },
  });
  return rows;
}

/** Without a header, the columns are Kafka's: perhaps the group, then topic, partition and offset. */
function columnsOfData({ cells }: Row): Columns | undefined {
  const filled = cells.flatMap((cell, index) => (cell ? [index] : []));
  const [offset = -1, partition = -1, topic = -1, group = -1] = filled.toReversed();
  const fits = filled.length <= 4 && TOPIC.test(cells[topic] ?? "") && isNumeric(cells[partition]);
  return fits && isNumeric(cells[offset]) ? { group, topic, partition, offset } : undefined;
}

function columnsOfHeader({ cells }: Row): Columns | undefined {
  const names = cells.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ""));
  const find = (...spellings: string[]) =>
    spellings.map((name) => names.indexOf(name)).find((at) => at >= 0) ?? -1;
  const columns = {
    group: find("group", "groupid", "consumergroup"),
    topic: find("topic", "topicname"),
    partition: find("partition", "partitionid"),
    offset: find("newoffset", "offset"),
  };
  return columns.topic >= 0 && columns.partition >= 0 && columns.offset >= 0 ? columns : undefined;
}

const columnsOf = (row: Row) => columnsOfHeader(row) ?? columnsOfData(row);

function readRows(text: string): Row[] {
  const usable = (delimiter: string) => rowsOf(text, delimiter, SAMPLE_ROWS).some(columnsOf);
  try {
    return rowsOf(text, DELIMITERS.find(usable) ?? ",");
  } catch (error) {
    throw bad(Number(Object(error).lines) || 1, "a quotation mark is never closed");
  }
}

/** A spreadsheet may group the digits or add decimals, but both numbers here are whole. */
function wholeNumber(cell: string, name: string, line: number): bigint {
  const [, plain] = /^\+?(\d{1,19})(?:[.,]00?)?$/.exec(cell) ?? [];
  if (plain) return BigInt(plain);
  if (/^\d{1,3}[.,]000$/.test(cell)) {
    throw bad(line, `the ${name} ${quoted(cell)} has two readings; save it without separators`);
  }
  const [, grouped] = /^([1-9]\d{0,2}([\s.,'’_])\d{3}(?:\2\d{3}){0,5})(?:(?!\2)[.,]00?)?$/.exec(cell) ?? [];
  if (grouped) return BigInt(grouped.replace(/\D/g, ""));
  if (/\de[-+]?\d+$/i.test(cell)) {
    throw bad(line, `a spreadsheet has rounded the ${name} to ${quoted(cell)}; format its column as text`);
  }
  throw bad(line, `the ${name} ${quoted(cell)} is not a whole number of 0 or more`);
}

/** The rows that may be data, each with its cells by name. None of them is passed over in silence. */
function* entriesOf(rows: Row[]) {
  const first = rows.find(columnsOf);
  let columns = first && columnsOf(first);
  let hasHeader = false;
  for (const row of rows) {
    const { line, cells } = row;
    const header = columnsOfHeader(row);
    columns = header ?? columns;
    hasHeader ||= header !== undefined;
    const filled = cells.filter(Boolean);
    const isTitle = line < (first?.line ?? Infinity) && (filled.length < 2 || !filled.some(isNumeric));
    if (header || isTitle) continue;
    if (!columns || filled.length < 3 || (!hasHeader && cells.slice(columns.offset + 1).some(Boolean))) {
      throw bad(line, "it should hold a topic, a partition and an offset, and may start with the group");
    }
    const { [columns.group]: group, [columns.topic]: topic = "" } = cells;
    const { [columns.partition]: partition = "", [columns.offset]: offset = "" } = cells;
    if (columns.group >= 0 && !group) throw bad(line, "it names no group, though other lines do");
    yield { line, group, topic, partition, offset };
  }
}

/** Without what a spreadsheet's autocorrection changes. */
const folded = (name: string) => name.normalize("NFKC").toLowerCase().replace(/\.$/, "");

/** The offsets that the file holds for a group. */
export function readOffsetsFile(text: string, group: string): PartitionMap<bigint> {
  if (text.includes("\0")) throw bad(1, "it is not UTF-8 text; save it as CSV UTF-8");
  const offsets = new PartitionMap<bigint>();
  const foreign = [];
  for (const entry of entriesOf(readRows(text))) {
    const { line, topic } = entry;
    if (entry.group !== undefined && entry.group !== group.trim()) {
      foreign.push({ ...entry, group: entry.group });
      continue;
    }
    if (!TOPIC.test(topic)) throw bad(line, `${quoted(topic)} is not the name of a topic`);
    const place = { topic, partition: Number(wholeNumber(entry.partition, "partition", line)) };
    const offset = wholeNumber(entry.offset, "offset", line);
    if ((offsets.get(place) ?? offset) !== offset) {
      throw bad(line, `an earlier line gives partition ${place.partition} of ${topic} another offset`);
    }
    offsets.set(place, offset);
  }

  const isEmpty = offsets.places().length === 0;
  for (const { line, group: other, topic, partition } of foreign) {
    const isMissed = offsets.get({ topic, partition: Number(partition) }) === undefined;
    if (isEmpty || (isMissed && folded(other) === folded(group))) {
      throw bad(
        line,
        `it is for another group, ${quoted(other)}, and no line gives ${quoted(group)} that partition`,
      );
    }
  }
  if (isEmpty) throw bad(1, "no line holds a topic, a partition and an offset");
  return offsets;
}
