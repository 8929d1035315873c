import { isSafeNumber } from "lossless-json";
import protobuf, { type Field, type Type } from "protobufjs";
import protojson from "protobufjs/ext/protojson.js";
import { doubleJson, floatJson, indented, type JsonObject, parseJson } from "../json";
import { type Codec, type Schema, SchemaError, type Vocabulary } from "../schema";
import { customOptions, describeFile } from "./describe";
import { jsonNameOf, readDescriptor, writeDescriptor } from "./descriptors";
import { messagesAmong, parseProto } from "./parse";
import { isDescriptor, printProto } from "./print";

function valueJson(field: Field, value: unknown): string {
  const { type, resolvedType } = field;
  if (resolvedType instanceof protobuf.Type) return messageJson(resolvedType, value as JsonObject);
  if (resolvedType) return JSON.stringify(resolvedType.valuesById[value as number] ?? value);
  if (type === "string") return JSON.stringify(value);
  if (type === "bytes") return `"${Buffer.from(value as Uint8Array).toString("base64")}"`;
  if (type === "float") return floatJson(value as number);
  return type === "double" ? doubleJson(value as number) : `${value}`;
}

function fieldJson(field: Field, value: unknown): string {
  if (field.repeated) return `[${(value as unknown[]).map((item) => valueJson(field, item))}]`;
  if (!(field instanceof protobuf.MapField)) return valueJson(field, value);
  const entries = Object.entries(value as JsonObject).map(([key, item]) => {
    // protobufjs keeps a 64-bit key as its eight bytes.
    const name = field.keyType.endsWith("64")
      ? `${protobuf.util.longFromKey(key, /^(uint|fixed)/.test(field.keyType))}`
      : key;
    return `${JSON.stringify(name)}:${valueJson(field, item)}`;
  });
  return `{${entries}}`;
}

/** Protobuf's JSON, but with names as declared, 64-bit integers as numbers, and zeros that the wire leaves out. */
function messageJson(type: Type, message: JsonObject): string {
  if (type.fullName.startsWith(".google.protobuf.") && isSpecial(type, message)) {
    return protojson.toJsonString(type, message);
  }
  const shown = type.fieldsArray.filter(({ name, hasPresence, resolvedType, repeated, map }) => {
    const isAlways = repeated || map || !(hasPresence || resolvedType instanceof protobuf.Type);
    return isAlways || (Object.hasOwn(message, name) && message[name] !== null);
  });
  return `{${shown.map((field) => `"${labelOf(field)}":${fieldJson(field, message[field.name])}`)}}`;
}

const labelOf = ({ name, declaringField }: Field) => (declaringField ? `[${name.slice(1)}]` : name);

/** An Any of a type that the schema does not import is shown as its two fields. */
const isSpecial = ({ name, root }: Type, { type_url }: JsonObject) =>
  name !== "Any" || root.lookup(`${type_url}`.split("/").at(-1) as string) instanceof protobuf.Type;

/** Each message with its path of indexes, which the framing puts ahead of the bytes. */
function* indexed(types: Type[], path: number[] = []): Generator<{ type: Type; path: number[] }> {
  for (const [index, type] of types.entries()) {
    yield { type, path: [...path, index] };
    yield* indexed(messagesAmong(type.nestedArray), [...path, index]);
  }
}

function vocabularyOf(roots: Type[]): Vocabulary | undefined {
  const vocabulary = { names: [] as string[], hasBase64: false };
  const types = new Set(roots);
  for (const { fullName, fieldsArray } of types) {
    // One holds any message, and the other respells its strings.
    if (/^\.google\.protobuf\.(Any|FieldMask)$/.test(fullName)) return undefined;
    for (const { name, type, resolvedType } of fieldsArray) {
      vocabulary.names.push(name, jsonNameOf(name));
      vocabulary.hasBase64 ||= type === "bytes";
      if (resolvedType instanceof protobuf.Type) types.add(resolvedType);
      else if (resolvedType) vocabulary.names.push(Object.keys(resolvedType.values).join());
    }
  }
  return vocabulary;
}

export function createCodec(schema: Schema): Codec {
  const file = parseProto(schema);
  const messages = [...indexed(messagesAmong(file.declared))];
  const messageNames = messages.map(({ type }) => type.fullName.slice(1));
  const byPath = new Map(messages.map(({ type, path }) => [`${path}`, type]));
  function named(name: string | undefined) {
    const found = messages[name ? messageNames.indexOf(name) : 0];
    if (!found) throw new SchemaError(`The schema has no message ${name ?? "at all"}.`);
    return found;
  }
  function typeAhead(reader: protobuf.Reader): Type {
    const path: number[] = [];
    for (let left = reader.sint32(); left > 0; left--) path.push(reader.sint32());
    const type = byPath.get(`${path}` || "0");
    if (!type) throw new SchemaError("The bytes name a message that the schema lacks.");
    return type;
  }

  return {
    type: "PROTOBUF",
    messageNames,
    vocabulary: vocabularyOf(messages.map(({ type }) => type)),
    decode(payload) {
      const reader = protobuf.Reader.create(payload);
      const type = typeAhead(reader);
      return messageJson(type, type.decode(reader) as unknown as JsonObject);
    },
    messageNameOf: (payload) => typeAhead(protobuf.Reader.create(payload)).fullName.slice(1),
    encode(json, messageName) {
      const { type, path } = named(messageName);
      // Protobuf's JSON takes any number as a string too.
      const value = parseJson("The value", json, (digits) =>
        isSafeNumber(digits) ? Number(digits) : digits,
      );
      const writer = protobuf.Writer.create();
      for (const index of `${path}` === "0" ? [0] : [path.length, ...path]) writer.sint32(index);
      return Buffer.from(type.encode(protojson.fromJson(type, value), writer).finish());
    },
    example(messageName) {
      const { type } = named(messageName);
      const fields = type.fieldsArray.filter(({ partOf }) => !partOf || partOf.isProto3Optional);
      const entries = fields.map((field) => {
        const { resolvedType: inner, repeated, map, defaultValue } = field;
        const value = inner instanceof protobuf.Type && !repeated && !map ? inner.create() : defaultValue;
        return `"${labelOf(field)}":${fieldJson(field, value)}`;
      });
      return indented(parseJson("The example", `{${entries}}`));
    },
    canonical() {
      const printed = printProto(readDescriptor(writeDescriptor(describeFile(file))));
      return [printed, ...customOptions(file.alone)].join("\n");
    },
  };
}

/** What a registry answers to `format=serialized`. */
export const serializedProto = (schema: Schema) =>
  isDescriptor(schema.text)
    ? schema.text
    : writeDescriptor(describeFile(parseProto(schema))).toString("base64");
