import { type Codec, explaining, type Schema } from "./schema";

export { type Codec, type Schema, SchemaError, type SchemaType, type Vocabulary } from "./schema";

export const FRAME_BYTES = 5;

/** The id in Confluent's framing: a zero, then a positive 32-bit number. */
export function schemaIdOf(bytes: Buffer): number | undefined {
  const id = bytes.length >= FRAME_BYTES && bytes[0] === 0 ? bytes.readInt32BE(1) : 0;
  return id > 0 ? id : undefined;
}

export function framed(id: number, payload: Buffer): Buffer {
  const frame = Buffer.alloc(FRAME_BYTES);
  frame.writeInt32BE(id, 1);
  return Buffer.concat([frame, payload]);
}

const FORMATS = {
  AVRO: () => import("./avro/codec"),
  PROTOBUF: () => import("./protobuf/codec"),
  JSON: () => import("./json-schema"),
};

/** Loads the format's libraries on first use. It and the codec throw only `SchemaError`. */
export async function compile(schema: Schema): Promise<Codec> {
  const { createCodec } = await FORMATS[schema.type]();
  const invalid = "The schema is not valid";
  const codec = explaining(invalid, () => createCodec(schema));
  return {
    ...codec,
    decode: (payload) => explaining("The bytes do not fit the schema", () => codec.decode(payload)),
    encode: (json, name) => explaining("The value does not fit the schema", () => codec.encode(json, name)),
    example: (name) => explaining(invalid, () => codec.example(name)),
    canonical: () => explaining(invalid, codec.canonical),
  };
}
