import type { Message, PartInfo } from "@/lib/contract/messages-fields";
import type { DecodedRecord } from "./decoder";
import { isJson, looksLikeJson, type Part } from "./part";

/** Parsing takes several times a text's memory, which is too much to spend on labelling its start. */
const MAX_PARSED_WHEN_CUT = 1024 * 1024;

export function startOf(text: string, maxLength = Number.POSITIVE_INFINITY): string {
  if (text.length <= maxLength) return text;
  // A slice would keep the whole text in memory, and might end in half a character.
  return Buffer.from(text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, "")).toString();
}

function present(part: Part | null, maxLength: number): { text: string | null; info: PartInfo | null } {
  if (!part) return { text: null, info: null };
  const { text, ...info } = part;
  const goesByStart = text.length > Math.max(maxLength, MAX_PARSED_WHEN_CUT);
  if (info.format === "text" && (goesByStart ? looksLikeJson : isJson)(text)) info.format = "json";
  return { text: startOf(text, maxLength), info: text.length > maxLength ? { ...info, cut: true } : info };
}

/** What the API gives. It shares no memory with the fetch. */
export function toMessage(record: DecodedRecord, maxLength = Number.POSITIVE_INFINITY): Message {
  const key = present(record.key, maxLength);
  const value = present(record.value, maxLength);
  let sizeBytes = (key.info?.sizeBytes ?? 0) + (value.info?.sizeBytes ?? 0);
  const headers = record.headers.map((header) => {
    const { text, info } = present(header.value, maxLength);
    sizeBytes += Buffer.byteLength(header.key) + (info?.sizeBytes ?? 0);
    return { key: header.key, value: text, info };
  });
  return {
    partition: record.partition,
    offset: String(record.offset),
    timestamp: record.timestamp,
    key: key.text,
    value: value.text,
    headers,
    keyInfo: key.info,
    valueInfo: value.info,
    sizeBytes,
    aborted: record.aborted,
    masked: record.masked,
  };
}

export const charactersOf = ({ key, value, headers }: Message) =>
  headers.reduce(
    (sum, header) => sum + header.key.length + (header.value?.length ?? 0),
    (key?.length ?? 0) + (value?.length ?? 0),
  );
