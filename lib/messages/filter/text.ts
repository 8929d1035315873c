import type { DecodedRecord } from "../decode/decoder";
import { looksLikeJson, type Part } from "../decode/part";
import type { Condition, Literal } from "./index";

const JSON_ESCAPES = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/** Python writes `é` as `\u00e9`, and nobody searches for that. */
const unescaped = (json: string) => json.replace(JSON_ESCAPES, (escaped) => JSON.parse(`"${escaped}"`));

/** Tries the key, the value and each header's name and value. */
export function findingText(isIn: (text: string) => boolean): Condition["holds"] {
  function isInPart(part: Part | null): boolean {
    if (!part) return false;
    // Bytes of an unknown format often hold plain words.
    if (part.format === "bytes") return isIn(Buffer.from(part.text, "hex").toString());
    const { text, format } = part;
    if (isIn(text)) return true;
    return text.includes("\\") && (format !== "text" || looksLikeJson(text)) && isIn(unescaped(text));
  }
  return ({ key, value, headers }: DecodedRecord) =>
    isInPart(value) || isInPart(key) || headers.some((header) => isIn(header.key) || isInPart(header.value));
}

/** A pattern of plain characters has nothing to backtrack over. */
export const anyCase = (text: string) => new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");

export function containing(literal: Literal): Condition {
  const pattern = anyCase(literal.text);
  const isIn = (text: string) => (literal.ignoreCase ? pattern.test(text) : text.includes(literal.text));
  return { holds: findingText(isIn), literals: [literal] };
}
