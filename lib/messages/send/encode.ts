import type { Encoding } from "@/lib/contract/transfers-fields";

/** The text does not spell a value of its format. The message ends a sentence that names the field. */
export class EncodingError extends Error {}

function expect(condition: boolean, what: string): asserts condition {
  if (!condition) throw new EncodingError(`is not ${what}`);
}

const integer = (bits: 32 | 64) => (text: string) => {
  const value = /^[+-]?\d{1,20}$/.test(text.trim()) ? BigInt(text) : undefined;
  expect(value !== undefined && BigInt.asIntN(bits, value) === value, `a whole number of ${bits} bits`);
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(value);
  return bytes.subarray(8 - bits / 8);
};

/** Node stops quietly at the first character that does not belong, so the result is spelt back and compared. */
const spelt = (format: "hex" | "base64", what: string) => (text: string) => {
  const compact = text.replace(/\s+/g, "");
  const bytes = Buffer.from(compact, format);
  expect(bytes.toString(format) === (format === "hex" ? compact.toLowerCase() : compact), what);
  return bytes;
};

const hex = spelt("hex", "pairs of hexadecimal digits");

/** Integers are big-endian, as Java's serializers write them. JSON is checked, and sent as it is written. */
export const ENCODERS: Record<Exclude<Encoding, "schema">, (text: string) => Buffer> = {
  text: (text) => Buffer.from(text),
  json(text) {
    try {
      JSON.parse(text);
    } catch (error) {
      expect(false, `JSON (${(error as Error).message})`);
    }
    return Buffer.from(text);
  },
  int32: integer(32),
  int64: integer(64),
  uuid(text) {
    expect(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text.trim()), "a UUID");
    return hex(text.replaceAll("-", ""));
  },
  hex,
  base64: spelt("base64", "Base64"),
};
