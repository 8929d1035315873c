import { indented, isObject, parseJson, sortedJson } from "../json";
import type { Codec, Schema, Vocabulary } from "../schema";
import { avroDecoder } from "./decode";
import { encodeAvro, fromDefault } from "./encode";
import { calendarOf, isDecimal } from "./logical";
import { type AvroType, isOptional, parseAvro } from "./types";

const MAX_EXAMPLE_VALUES = 10_000;

function exampleOf(root: AvroType): unknown {
  let left = MAX_EXAMPLE_VALUES;
  function example(type: AvroType): unknown {
    if (left-- < 0) return null;
    if (type.kind === "record") {
      const entries = type.fields.map(({ name, type: inner, default: fallback }) => [
        name,
        fallback === undefined ? example(inner) : fromDefault(inner, fallback),
      ]);
      return Object.fromEntries(entries);
    }
    if (type.kind === "union") {
      const [first] = type.branches;
      if (!first || type.branches.some(({ kind }) => kind === "null")) return null;
      return isOptional(type) ? example(first) : { [first.name]: example(first) };
    }
    if (type.kind === "enum") return type.symbols[0];
    if (isDecimal(type)) return 0;
    if (type.kind === "fixed") return Buffer.alloc(Math.min(type.size, 1024)).toString("base64");
    const plain = { null: null, boolean: false, string: "", bytes: "", array: [], map: {} };
    return type.kind in plain ? plain[type.kind as keyof typeof plain] : (calendarOf(type)?.show(0) ?? 0);
  }
  return example(root);
}

/** Clients print a schema their own way: with full names or namespaces, and `"int"` or `{"type":"int"}`. */
function normalized(node: unknown, namespace: string, defined: Set<string>): unknown {
  const full = (name: string, space: unknown) => (name.includes(".") || !space ? name : `${space}.${name}`);
  if (typeof node === "string") return defined.has(full(node, namespace)) ? full(node, namespace) : node;
  if (Array.isArray(node)) return node.map((inner) => normalized(inner, namespace, defined));
  if (!isObject(node)) return node;
  if (Object.keys(node).length === 1) return normalized(node.type, namespace, defined);
  const { namespace: own = namespace, ...rest } = node;
  const name = typeof rest.name === "string" ? full(rest.name, own) : undefined;
  if (name) defined.add(name);
  const inside = (inner: unknown) =>
    inner && normalized(inner, name ? name.split(".").slice(0, -1).join(".") : namespace, defined);
  const fields = Array.isArray(rest.fields)
    ? rest.fields.map((field) => ({ ...field, type: inside(field.type) }))
    : undefined;
  const parts = { ...rest, name, fields, items: inside(rest.items), values: inside(rest.values) };
  return Object.fromEntries(Object.entries(parts).filter(([, value]) => value !== undefined));
}

function vocabularyOf(root: AvroType): Vocabulary {
  const vocabulary = { names: [] as string[], hasBase64: false };
  const types = new Set([root]);
  for (const type of types) {
    const fields = type.kind === "record" ? type.fields : [];
    const branches = type.kind === "union" ? type.branches : [];
    for (const { name } of [...fields, ...branches]) vocabulary.names.push(name);
    for (const inner of [...fields.map((field) => field.type), ...branches]) types.add(inner);
    if ("items" in type) types.add(type.items);
    if (type.kind === "enum") vocabulary.names.push(type.symbols.join());
    vocabulary.hasBase64 ||= (type.kind === "bytes" || type.kind === "fixed") && !isDecimal(type);
  }
  return vocabulary;
}

export function createCodec(schema: Schema): Codec {
  const type = parseAvro(schema);
  return {
    type: "AVRO",
    messageNames: [],
    vocabulary: vocabularyOf(type),
    decode: avroDecoder(type),
    encode: (json) => encodeAvro(type, parseJson("The value", json)),
    example: () => indented(exampleOf(type)),
    canonical() {
      const defined = new Set<string>();
      const texts = [...schema.references, schema].map(({ text }) => parseJson("The schema", text));
      return sortedJson(texts.map((node) => normalized(node, "", defined)).at(-1));
    },
  };
}
