import { isUtf8 } from "node:buffer";
import type { DecodeProblem } from "@/lib/contract/messages-fields";
import type { Format, ShownFormat } from "@/lib/contract/messages-formats";

/** A key, a value or a header's value, as text. */
export interface Part {
  /** Text is not parsed until something needs that, so `text` may yet be JSON. */
  format: ShownFormat;
  text: string;
  sizeBytes: number;
  schemaId?: number;
  problem?: DecodeProblem;
}

export const UUID_BYTES = 16;
/** Those of Java's IntegerSerializer and LongSerializer. */
export const DETECTED_INTEGER_BYTES = [4, 8];

/** Controls that text does not hold, and the character that stands for bad UTF-8. Colour codes may stay. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const SUSPECT = /[\0-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\ufffd]/;

export const partOf = (format: ShownFormat, text: string, bytes: Buffer): Part => ({
  format,
  text,
  sizeBytes: bytes.length,
});

export const undecoded = (bytes: Buffer, code: DecodeProblem["code"], detail?: string): Part => ({
  ...partOf("bytes", bytes.toString("hex"), bytes),
  problem: { code, ...(detail && { detail }) },
});

export function jsonProblemOf(text: string): string | undefined {
  try {
    JSON.parse(text);
  } catch (error) {
    return (error as Error).message;
  }
}

/** Only objects and arrays are taken for JSON, so that the key `42` stays text. */
export const looksLikeJson = (text: string) => /^\s*[[{]/.test(text);

export const isJson = (text: string) => looksLikeJson(text) && !jsonProblemOf(text);

function asInteger(bytes: Buffer): Part {
  if (![1, 2, ...DETECTED_INTEGER_BYTES].includes(bytes.length)) return undecoded(bytes, "not-integer");
  const value = bytes.length === 8 ? bytes.readBigInt64BE() : bytes.readIntBE(0, bytes.length);
  return partOf("integer", String(value), bytes);
}

function asUuid(bytes: Buffer): Part {
  if (bytes.length === UUID_BYTES) {
    return partOf("uuid", bytes.toString("hex").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"), bytes);
  }
  // Java's UUIDSerializer writes the text.
  const text = bytes.toString();
  const isUuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
  return isUuid ? partOf("uuid", text, bytes) : undecoded(bytes, "not-uuid");
}

function asText(bytes: Buffer): Part {
  return isUtf8(bytes) ? partOf("text", bytes.toString(), bytes) : undecoded(bytes, "not-utf8");
}

function asJson(bytes: Buffer): Part {
  const part = asText(bytes);
  if (part.problem) return part;
  const problem = jsonProblemOf(part.text);
  return problem ? undecoded(bytes, "not-json", problem) : { ...part, format: "json" };
}

function detect(bytes: Buffer): Part {
  const text = bytes.toString();
  const isText = !SUSPECT.test(text) || (isUtf8(bytes) && !SUSPECT.test(text.replaceAll("\ufffd", "")));
  if (isText) return partOf("text", text, bytes);
  if (DETECTED_INTEGER_BYTES.includes(bytes.length)) return asInteger(bytes);
  // The version and the variant tell a UUID from other bytes of its length.
  const isUuid = bytes.length === UUID_BYTES && /^.{12}[1-8]...[89ab]/.test(bytes.toString("hex"));
  return isUuid ? asUuid(bytes) : undecoded(bytes, "unknown");
}

/** The formats that need no schema. */
export const PLAIN_DECODERS: Record<Exclude<Format, "schema">, (bytes: Buffer) => Part> = {
  auto: detect,
  text: asText,
  json: asJson,
  integer: asInteger,
  uuid: asUuid,
  hex: (bytes) => partOf("hex", bytes.toString("hex"), bytes),
};
