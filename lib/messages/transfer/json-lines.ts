import { isUtf8 } from "node:buffer";
import * as z from "zod";
import { base64, NOT_WHOLE, wholeText } from "@/lib/contract/transfers-fields";
import type { RecordHeader } from "@/lib/wire/records";
import { LineProblem } from "./lines";

/** A message as a line of an export holds it. docs/sending.md describes the fields. */
export interface FileRecord {
  partition?: number | undefined;
  timestamp?: number | undefined;
  key: Buffer | null;
  value: Buffer | null;
  headers: RecordHeader[];
}

const content = z
  .unknown()
  .refine((value) => typeof value !== "string" || value.isWellFormed(), NOT_WHOLE)
  .optional();

/** Some tools write every number as text. */
const digits = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
/** Databases put a space before the hour, and strftime leaves the colon out of the zone. */
const zonedTime = z
  .string()
  .transform((text) => text.replace(" ", "T").replace(/([+-]\d\d)(\d\d)$/, "$1:$2"))
  .pipe(z.iso.datetime({ offset: true }))
  .transform(Date.parse)
  .pipe(z.int().min(0, "is before 1970"));

const lineSchema = z.compile(
  z.strictObject({
    partition: z.union([z.int().min(0), digits], "must be a whole number from 0").nullish(),
    offset: z.unknown().optional(),
    timestamp: z
      .union(
        [z.int().min(-1), digits, zonedTime],
        "must be milliseconds since 1970, or a time with its zone such as 2025-01-31T09:30:00Z",
      )
      .nullish(),
    key: content,
    keyBase64: base64.optional(),
    keyPreview: z.string().optional(),
    value: content,
    valueBase64: base64.optional(),
    valuePreview: z.string().optional(),
    headers: z
      .array(z.strictObject({ key: wholeText, value: wholeText.nullish(), valueBase64: base64.optional() }))
      .nullish(),
    masked: z.literal(false, "it was masked when it was exported, so it is not the original").optional(),
  }),
);

/** A member of an object as it is written. Parsing and printing it would round numbers and reorder fields. */
function sourceOf(object: string, name: string): string {
  let [depth, start, found] = [0, 0, ""];
  let member = "";
  for (let at = 0; at < object.length; at++) {
    const sign = object[at];
    if (sign === '"') {
      for (at++; object[at] !== '"'; at++) if (object[at] === "\\") at++;
    } else if (depth === 1 && sign === ":") {
      member = JSON.parse(object.slice(start, at));
      start = at + 1;
    } else if (depth === 1 && (sign === "," || sign === "}")) {
      if (member === name) found = object.slice(start, at).trim();
      start = at + 1;
    } else if (sign === "{" || sign === "[") {
      if (depth++ === 0) start = at + 1;
    } else if (sign === "}" || sign === "]") depth--;
  }
  return found;
}

function bytesOf(line: string, name: string, given: unknown, encoded: string | undefined): Buffer | null {
  if (encoded === undefined) {
    if (given === null || given === undefined) return null;
    return Buffer.from(typeof given === "string" ? given : sourceOf(line, name));
  }
  if (given !== undefined) throw new LineProblem(`it has both "${name}" and "${name}Base64"`);
  return Buffer.from(encoded, "base64");
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch (error) {
    throw new LineProblem(`it is not one whole JSON object (${(error as Error).message})`);
  }
}

/** Undefined for an empty line. */
export function fromLine(bytes: Buffer): FileRecord | undefined {
  if (!isUtf8(bytes)) throw new LineProblem("it is not UTF-8 text. Save the file as UTF-8");
  // A byte order mark counts as white space.
  const line = bytes.toString().trim();
  if (line === "") return undefined;
  if (!line.startsWith("{"))
    throw new LineProblem("it is not a JSON object. JSON Lines has one on each line");
  const { data, error } = lineSchema.safeParse(parseJson(line));
  if (error) {
    const [{ path, message, code }] = error.issues as [z.core.$ZodIssue];
    const advice = code === "unrecognized_keys" ? '. The content of a message goes under "value"' : "";
    throw new LineProblem(`${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ""}${message}${advice}`);
  }
  // A line that merely lacks its value must not delete a key.
  if (data.value === undefined && data.valueBase64 === undefined) {
    throw new LineProblem('it has no "value". For a tombstone, write "value": null');
  }
  return {
    partition: data.partition ?? undefined,
    timestamp: data.timestamp ?? undefined,
    key: bytesOf(line, "key", data.key, data.keyBase64),
    value: bytesOf(line, "value", data.value, data.valueBase64),
    headers: (data.headers ?? []).map(({ key, value, valueBase64 }) => ({
      key,
      value: bytesOf(line, "value", value, valueBase64),
    })),
  };
}
