import type { Format } from "@/lib/contract/messages-formats";
import { FRAME_BYTES, type Vocabulary } from "@/lib/schemas";
import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import type { RecordCursor } from "@/lib/wire/records";
import { DETECTED_INTEGER_BYTES, UUID_BYTES } from "../decode/part";
import type { Source } from "../source";
import type { Literal } from "./index";
import { anyCase } from "./text";

const MAX_PIECE_BYTES = 32 * 1024;
const BACKSLASH = 0x5c;
const ESCAPED_ASCII = Buffer.from("\\u00");

/** Given a batch's bytes, makes the test of whether its current record is worth decoding. */
export type Sieve = (records: Buffer) => (cursor: RecordCursor) => boolean;

const isAscii = (text: string) => Buffer.byteLength(text) === text.length;

function isPrintable(buffer: Buffer, start: number, length: number): boolean {
  for (let at = start; at < start + length; at++) {
    const byte = buffer[at] as number;
    if (byte < 0x20 || byte > 0x7e) return false;
  }
  return true;
}

/** Gives a test of ranges, which must come in order. It searches again only once its last find is behind. */
function finding(indexFrom: (start: number) => number) {
  let found = Number.NEGATIVE_INFINITY;
  return (start: number, end: number) => {
    // Unsigned, the -1 of no find lies beyond every range.
    if (found < start) found = indexFrom(start) >>> 0;
    return found < end;
  };
}

/** In pieces, since large strings are slow to make; small ones first, since the next find may be near. */
function indexInAnyCase(bytes: Buffer, pattern: RegExp, length: number, from: number): number {
  for (let start = from, size = 256; start < bytes.length; size = Math.min(size * 4, MAX_PIECE_BYTES)) {
    const found = bytes.toString("latin1", start, start + size + length).search(pattern);
    if (found >= 0) return start + found;
    start += size;
  }
  return -1;
}

/** Whether a range of the bytes holds the text, or a JSON escape that might spell some of it. */
function compileSearch({ text, ignoreCase }: Literal) {
  const [needle, pattern] = [Buffer.from(text), anyCase(text)];
  // These have no escape but the long one.
  const escapeMark = /^[ !#-.0-[\]-~]*$/.test(text) ? ESCAPED_ASCII : BACKSLASH;
  return (bytes: Buffer) => {
    const holdsText = finding((start) =>
      ignoreCase ? indexInAnyCase(bytes, pattern, needle.length, start) : bytes.indexOf(needle, start),
    );
    const holdsEscape = finding((start) => bytes.indexOf(escapeMark, start));
    return (start: number, end: number) => holdsText(start, end) || holdsEscape(start, end);
  };
}

/** Whether a schema's JSON may hold the text outside the strings that it takes from the bytes. */
function mayBeAdded(text: string, { names, hasBase64 }: Vocabulary): boolean {
  if (/["\\]/.test(text) || (hasBase64 && /^[a-z\d+/=]+$/i.test(text))) return true;
  const words = [...names, "true false null NaN -Infinity"].join().toLowerCase();
  return text
    .toLowerCase()
    .split(/[{}[\],:]/)
    .every((piece) => /^[-+.\detzs]*$/.test(piece) || words.includes(piece));
}

/** Rules records out by their raw bytes. Undefined where those tell nothing. */
export function compileSieve(
  literals: Literal[],
  source: Source,
  schemas: { vocabularyOf(id: number): Vocabulary | undefined },
): Sieve | undefined {
  const { keyFormat, valueFormat, masks, topic } = source;
  // Under a mask, even the time that a search takes must not depend on what is hidden.
  if (masks.length > 0 || topic === OFFSETS_TOPIC) return undefined;
  const [literal] = literals
    .filter(({ text, ignoreCase }) => (ignoreCase ? isAscii(text) : !/[\ufffd\p{Surrogate}]/u.test(text)))
    .sort((a, b) => b.text.length - a.text.length);
  if (!literal) return undefined;

  const sought = literal.text;
  const search = compileSearch(literal);
  const fitsInteger = /^-?\d*$/.test(sought);
  const fitsUuid = /^[-\da-f]*$/i.test(sought);

  const mayBeNumber = (buffer: Buffer, start: number, length: number) =>
    ((fitsInteger && DETECTED_INTEGER_BYTES.includes(length)) || (fitsUuid && length === UUID_BYTES)) &&
    !isPrintable(buffer, start, length);

  const verdicts = new Map<number, boolean>();
  function schemaMayAdd(id: number): boolean {
    let verdict = verdicts.get(id);
    if (verdict !== undefined) return verdict;
    const vocabulary = schemas.vocabularyOf(id);
    if (!vocabulary) return true;
    verdict = mayBeAdded(sought, vocabulary);
    verdicts.set(id, verdict);
    return verdict;
  }

  /** Whether decoding may give text that the bytes do not spell. */
  function mayHide(format: Format, buffer: Buffer, start: number, length: number): boolean {
    if (length <= 0) return false;
    if (format !== "auto" && format !== "schema") return format !== "text" && format !== "json" && fitsUuid;
    const id = buffer[start] === 0 && length >= FRAME_BYTES ? buffer.readInt32BE(start + 1) : 0;
    return (id > 0 && schemaMayAdd(id)) || mayBeNumber(buffer, start, length);
  }

  const hides = (cursor: RecordCursor) =>
    mayHide(valueFormat, cursor.buffer, cursor.valueStart, cursor.valueLength) ||
    mayHide(keyFormat, cursor.buffer, cursor.keyStart, cursor.keyLength) ||
    (fitsUuid &&
      cursor.headerCount > 0 &&
      cursor.headers.some(({ value }) => value && mayBeNumber(value, 0, value.length)));

  return (records) => {
    const holds = search(records);
    return holds(0, records.length) ? (cursor) => holds(cursor.keyStart, cursor.end) || hides(cursor) : hides;
  };
}
