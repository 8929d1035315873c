import type { Range } from "@/lib/contract/transfers";
import type { FileFormat } from "@/lib/contract/transfers-fields";
import { type DecodedRecord, Decoder } from "../decode/decoder";
import { headersJson } from "../decode/headers-json";
import type { Part } from "../decode/part";
import type { StoredRecord } from "../log/record";
import { Scan } from "../scan";
import type { Source } from "../source";
import { CSV_START, toCsvRows } from "./csv";
import { isText, LineWriter } from "./line-writer";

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
function maskedLines(records: DecodedRecord[], writer: LineWriter) {
  for (const record of records) {
    const headers = record.headers.map(({ key, value }) => ({ key, value: bytesOf(value) }));
    writer.add(
      { ...record, key: bytesOf(record.key), value: bytesOf(record.value), headers },
      { masked: true },
    );
  }
  return writer.take();
}

const previewOf = (part?: Part | null) => (part?.problem ? undefined : part?.text);

async function exactLines(records: StoredRecord[], writer: LineWriter, decoder: Decoder) {
  // Most topics hold only text, which needs no decoding and is recognised while it is written.
  const isAllText = records.every((record) => writer.add(record));
  const lines = writer.take();
  if (isAllText) return lines;
  const binary = records.filter(({ key, value }) => (key && !isText(key)) || (value && !isText(value)));
  const decoded = new Map((await decoder.decode(binary)).map((record) => [record.offset, record]));
  for (const record of records) {
    const shown = decoded.get(record.offset);
    writer.add(record, shown && { key: previewOf(shown.key), value: previewOf(shown.value) });
  }
  return writer.take();
}

/** A file, piece by piece. */
export async function* exportFile(
  source: Source,
  input: Range & { format: FileFormat },
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const scan = await Scan.open(source, input, { signal, lent: true, needsSchemas: true });
  const writer = new LineWriter();
  if (input.format === "csv") {
    const utf8 = new TextEncoder();
    yield utf8.encode(CSV_START + toCsvRows([HEADINGS]));
    for await (const records of scan.decoded()) yield utf8.encode(toCsvRows(records.map(csvRow)));
  } else if (source.masks.length > 0) {
    for await (const records of scan.decoded()) yield maskedLines(records, writer);
  } else {
    const decoder = new Decoder(source);
    for await (const records of scan.originals()) yield await exactLines(records, writer, decoder);
  }
}
