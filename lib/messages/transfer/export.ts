import type { Range } from "@/lib/contract/transfers";
import type { FileFormat } from "@/lib/contract/transfers-fields";
import { type DecodedRecord, Decoder } from "../decode/decoder";
import { headersJson } from "../decode/headers-json";
import type { Part } from "../decode/part";
import type { StoredRecord } from "../log/record";
import { Scan } from "../scan";
import type { Source } from "../source";
import { CSV_START, toCsvRows } from "./csv";
import { isText, toLine } from "./json-lines";

const HEADINGS = [
  "partition",
  "offset",
  "timestamp",
  "key",
  "value",
  "headers",
  "key_format",
  "value_format",
  "masked",
];

const csvRow = ({ partition, offset, timestamp, key, value, headers, masked }: DecodedRecord) => [
  partition,
  offset,
  timestamp < 0 ? null : new Date(timestamp).toJSON(),
  key?.text,
  value?.text,
  headersJson(headers),
  key?.format,
  value?.format,
  masked,
];

const bytesOf = (part: Part | null) => part && Buffer.from(part.text);

/** It holds decoded text and no stored bytes, so every line is marked, and none can be imported. */
function maskedLine(record: DecodedRecord): string {
  const headers = record.headers.map(({ key, value }) => ({ key, value: bytesOf(value) }));
  return toLine(
    { ...record, key: bytesOf(record.key), value: bytesOf(record.value), headers },
    { masked: true },
  );
}

const previewOf = (part?: Part | null) => (part?.problem ? undefined : part?.text);

async function exactLines(records: StoredRecord[], decoder: Decoder): Promise<string> {
  const binary = records.filter(({ key, value }) => (key && !isText(key)) || (value && !isText(value)));
  const decoded = new Map((await decoder.decode(binary)).map((record) => [record.offset, record]));
  const lines = records.map((record) => {
    const shown = decoded.get(record.offset);
    return toLine(record, shown && { key: previewOf(shown.key), value: previewOf(shown.value) });
  });
  return lines.join("");
}

/** A file's text, piece by piece. */
export async function* exportFile(
  source: Source,
  input: Range & { format: FileFormat },
  signal: AbortSignal,
) {
  const scan = await Scan.open(source, input, { signal });
  if (input.format === "csv") {
    yield Buffer.from(CSV_START + toCsvRows([HEADINGS]));
    for await (const records of scan.decoded()) yield Buffer.from(toCsvRows(records.map(csvRow)));
  } else if (source.masks.length > 0) {
    for await (const records of scan.decoded()) yield Buffer.from(records.map(maskedLine).join(""));
  } else {
    const decoder = new Decoder(source);
    for await (const records of scan.originals()) yield Buffer.from(await exactLines(records, decoder));
  }
}
