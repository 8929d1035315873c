import type { Format } from "@/lib/contract/messages-formats";
import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import type { RecordCursor } from "@/lib/wire/records";
import { DETECTED_INTEGER_BYTES, UUID_BYTES } from "../decode/part";
import type { Source } from "../source";
import type { Literal } from "./index";
import { anyCase } from "./text";

const BACKSLASH = 0x5c;
const ESCAPED_ASCII = Buffer.from("\\u00");

/** Given a batch's bytes, makes the test of whether its current record is worth decoding. */
export type Sieve = (records: Buffer) => (cursor: RecordCursor) => boolean;

const isVerbatim = (format: Format) => format === "auto" || format === "text" || format === "json";
const isAscii = (text: string) => Buffer.byteLength(text) === text.length;

function isPrintable(buffer: Buffer, start: number, length: number): boolean {
  for (let at = start; at < start + length; at++) {
    const byte = buffer[at] as number;
    if (byte < 0x20 || byte > 0x7e) return false;
  }
  return true;
}

/** Whether the bytes hold the text, or a JSON escape that might spell some of it. */
function compileSearch({ text, ignoreCase }: Literal): (bytes: Buffer) => boolean {
  const [needle, pattern] = [Buffer.from(text), anyCase(text)];
  // These have no escape but the long one.
  const escapeMark = /^[ !#-.0-[\]-~]*$/.test(text) ? ESCAPED_ASCII : BACKSLASH;
  return (bytes) =>
    (ignoreCase ? pattern.test(bytes.toString("latin1")) : bytes.includes(needle)) ||
    bytes.includes(escapeMark);
}

/** Rules records out by their raw bytes. Undefined where those tell nothing. */
export function compileSieve(literals: Literal[], source: Source): Sieve | undefined {
  const { keyFormat, valueFormat, masks, topic } = source;
  // Under a mask, even the time that a search takes must not depend on what is hidden.
  if (masks.length > 0 || topic === OFFSETS_TOPIC) return undefined;
  const [literal] = literals
    .filter(({ text, ignoreCase }) => (ignoreCase ? isAscii(text) : !/[\ufffd\p{Surrogate}]/u.test(text)))
    .sort((a, b) => b.text.length - a.text.length);
  if (!literal) return undefined;

  const search = compileSearch(literal);
  const fitsInteger = /^-?\d*$/.test(literal.text);
  const fitsUuid = /^[-\da-f]*$/i.test(literal.text);

  const mayBeNumber = (buffer: Buffer, start: number, length: number) =>
    ((fitsInteger && DETECTED_INTEGER_BYTES.includes(length)) || (fitsUuid && length === UUID_BYTES)) &&
    !isPrintable(buffer, start, length);

  /** Whether decoding may give text that the bytes do not spell. */
  function mayHide(format: Format, buffer: Buffer, start: number, length: number): boolean {
    if (length <= 0) return false;
    if (format !== "auto") return !isVerbatim(format) && (format === "schema" || fitsUuid);
    return (
      mayBeNumber(buffer, start, length) ||
      (buffer[start] === 0 && length > 4 && buffer.readInt32BE(start + 1) > 0)
    );
  }

  const hides = (cursor: RecordCursor) =>
    mayHide(valueFormat, cursor.buffer, cursor.valueStart, cursor.valueLength) ||
    mayHide(keyFormat, cursor.buffer, cursor.keyStart, cursor.keyLength) ||
    (fitsUuid &&
      cursor.headerCount > 0 &&
      cursor.headers.some(({ value }) => value && mayBeNumber(value, 0, value.length)));
  const holdsOrHides = (cursor: RecordCursor) => hides(cursor) || search(cursor.bytes);

  return (records) => (search(records) ? holdsOrHides : hides);
}
