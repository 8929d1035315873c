import { isUtf8 } from "node:buffer";
import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import { headersJson } from "../decode/headers-json";
import { PLAIN_DECODERS } from "../decode/part";
import type { StoredRecord } from "../log/record";
import type { Scan } from "../scan";
import type { Source } from "../source";
import { type ColumnName, packPage, packTexts, type TextColumn } from "./pages";

const OPENING_BRACE = 0x7b;
/** Up to this length, bytes may be an integer or a UUID. */
const LONGEST_BINARY = 16;

const isObjectOrNull = (bytes: Buffer | null) =>
  !bytes || (bytes[0] === OPENING_BRACE && bytes.length > LONGEST_BINARY);

/** Such bytes are not UTF-8, though they may be together with those before them. */
const startsMidCharacter = (bytes: Buffer | null) => (bytes?.[0] ?? 0) >> 6 === 0b10;

/** The stored bytes, if decoding would give them back. They are checked together, which is far quicker. */
function asStored(source: Source, records: StoredRecord[], name: "key" | "value"): TextColumn | undefined {
  const format = source[`${name}Format`];
  if (source.masks.length > 0 || source.topic === OFFSETS_TOPIC || (format !== "auto" && format !== "text"))
    return undefined;
  const parts = records.map((record) => (name === "key" ? record.key : record.value));
  if (parts.some(startsMidCharacter)) return undefined;
  const column = packTexts(parts);
  if (!isUtf8(column.bytes)) return undefined;
  const isText = parts.every(isObjectOrNull) || PLAIN_DECODERS[format](column.bytes).format === "text";
  return isText ? column : undefined;
}

/** Decodes and masks only the parts that a query uses. */
export async function toPage(scan: Scan, records: StoredRecord[], columns: ColumnName[]) {
  const { source } = scan;
  const [key, value] = (["key", "value"] as const).map((name) =>
    columns.includes(name) ? asStored(source, records, name) : undefined,
  );
  const needsValue = columns.includes("value") && !value;
  // The key tells what kind of record a value of the offsets topic is.
  const needsKey = (columns.includes("key") && !key) || (needsValue && source.topic === OFFSETS_TOPIC);
  const needsHeaders = columns.includes("headers");

  const decoded = await scan.read(
    (needsKey || needsValue || needsHeaders ? records : []).map((record) => ({
      partition: record.partition,
      offset: record.offset,
      timestamp: record.timestamp,
      key: needsKey ? record.key : null,
      value: needsValue ? record.value : null,
      headers: needsHeaders ? record.headers : [],
      aborted: record.aborted,
    })),
  );
  const page = packPage(records, columns, (name) =>
    name === "headers"
      ? packTexts(decoded.map(({ headers }) => headersJson(headers)))
      : ({ key, value }[name] ?? packTexts(decoded.map((record) => record[name]?.text ?? null))),
  );
  return { page, undecoded: decoded.filter((it) => it.key?.problem ?? it.value?.problem).length };
}
