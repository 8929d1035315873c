import { isLosslessNumber, parse, stringify } from "lossless-json";
import { explaining } from "./schema";

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isLosslessNumber(value);

/** Numbers keep their digits, unless `parseNumber` says otherwise. */
export const parseJson = (what: string, text: string, parseNumber?: (digits: string) => unknown) =>
  explaining(`${what} is not JSON`, () => parse(text, null, parseNumber));

export const indented = (value: unknown) => stringify(value, null, 2) as string;

/** The same for any spacing and order of keys. */
export function sortedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson)}]`;
  if (!isObject(value)) return stringify(value) as string;
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`)}}`;
}

/** JSON has no NaN or Infinity, so they are strings, as in Protobuf's JSON. */
export function doubleJson(value: number): string {
  if (Object.is(value, -0)) return "-0";
  return Number.isFinite(value) ? `${value}` : `"${value}"`;
}

/** As few digits as give the same 32 bits: 0.1, not 0.10000000149011612. */
export function floatJson(value: number): string {
  for (let digits = 6; digits <= 9 && value !== 0; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return doubleJson(short);
  }
  return doubleJson(value);
}

/** Registries keep Avro and JSON Schema on one line. Protobuf, which is no JSON, stays as it is. */
export function readable(schema: string): string {
  try {
    return indented(parse(schema));
  } catch {
    return schema;
  }
}
