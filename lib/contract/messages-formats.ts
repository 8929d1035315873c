// Apart from the schemas, so that a page need not load those.

/** How a key or a value may be decoded. `schema` is Avro, Protobuf or JSON Schema in the Confluent framing. */
export const FORMATS = ["auto", "text", "json", "integer", "uuid", "hex", "schema"] as const;
export type Format = (typeof FORMATS)[number];

/** What it turned out to be. `bytes` could not be decoded, and is given in hex. */
export const SHOWN_FORMATS = [
  "text",
  "json",
  "integer",
  "uuid",
  "hex",
  "avro",
  "protobuf",
  "json-schema",
  "consumer-offsets",
  "bytes",
  "masked",
] as const;
export type ShownFormat = (typeof SHOWN_FORMATS)[number];

const JSON_FORMATS: readonly ShownFormat[] = ["json", "avro", "protobuf", "json-schema", "consumer-offsets"];
export const isShownAsJson = (format: ShownFormat) => JSON_FORMATS.includes(format);

export const DECODE_PROBLEMS = [
  "unknown",
  "not-utf8",
  "not-json",
  "not-integer",
  "not-uuid",
  "not-framed",
  "no-registry",
  "no-schema",
  "registry-failed",
  "schema-mismatch",
  "unknown-record",
] as const;

export const MASKED_PARTS = ["value", "key", "headers"] as const;

/** Stands where masked content was. */
export const MASK = "•••";
