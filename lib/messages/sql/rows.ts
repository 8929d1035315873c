import { isUtf8 } from "node:buffer";
import { refusal } from "@/lib/contract/errors";
import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import { headersJson } from "../decode/headers-json";
import type { Part } from "../decode/part";
import type { StoredRecord } from "../log/record";
import type { Scan } from "../scan";
import type { ColumnName, Row } from "./pages";

const OPENING_BRACE = 0x7b;
/** Up to this length, bytes may be an integer or a UUID. */
const LONGEST_BINARY = 16;

/** The decoder would give these bytes back as they are. */
const isPlainJson = ({ value }: StoredRecord) =>
  !value || (value[0] === OPENING_BRACE && value.length > LONGEST_BINARY && isUtf8(value));

function textOf(part: Part | null): string | null {
  // With other bytes the query can go on, but these would be right a minute later.
  if (part?.problem?.code === "registry-failed") {
    throw refusal("SERVICE_UNREACHABLE", {
      service: "The schema registry",
      detail: part.problem.detail ?? "",
    });
  }
  return part?.text ?? null;
}

/** Decodes and masks only the parts that a query uses. */
export async function toRows(scan: Scan, records: StoredRecord[], columns: ColumnName[]) {
  const { masks, valueFormat, topic } = scan.source;
  const asStored = masks.length === 0 && ["auto", "text"].includes(valueFormat) && topic !== OFFSETS_TOPIC;
  const needsValue = columns.includes("value") && !(asStored && records.every(isPlainJson));
  // The key tells what kind of record a value of the offsets topic is.
  const needsKey = columns.includes("key") || (needsValue && topic === OFFSETS_TOPIC);
  const needsHeaders = columns.includes("headers");
  // Whatever is left as it was stored is either plain JSON with no rule on it, or in no column.
  if (!needsKey && !needsValue && !needsHeaders)
    return { rows: records as Omit<Row, "headers">[] as Row[], undecoded: 0 };

  const decoded = await scan.read(
    records.map(({ partition, offset, timestamp, key, value, headers, aborted }) => ({
      partition,
      offset,
      timestamp,
      aborted,
      key: needsKey ? key : null,
      value: needsValue ? value : null,
      headers: needsHeaders ? headers : [],
    })),
  );
  const rows = decoded.map(
    ({ partition, offset, timestamp, key, value, headers }, index): Row => ({
      partition,
      offset,
      timestamp,
      key: textOf(key),
      value: needsValue ? textOf(value) : (records[index]?.value ?? null),
      headers: needsHeaders ? headersJson(headers) : "",
    }),
  );
  return { rows, undecoded: decoded.filter(({ key, value }) => key?.problem ?? value?.problem).length };
}
