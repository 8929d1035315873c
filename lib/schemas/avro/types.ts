import { isObject, type JsonObject, parseJson } from "../json";
import { type Schema, SchemaError } from "../schema";

const PRIMITIVES = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"] as const;
const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export interface Field {
  name: string;
  aliases: string[];
  type: AvroType;
  /** Undefined without one; null is a default. */
  default: unknown;
}

type Shape =
  | { kind: (typeof PRIMITIVES)[number] }
  | { kind: "array" | "map"; items: AvroType }
  | { kind: "union"; branches: AvroType[] }
  | { kind: "record"; fields: Field[] }
  | { kind: "enum"; symbols: string[]; default: string | undefined }
  | { kind: "fixed"; size: number };

/** `name` is the full name of a named type, and else its kind. */
export type AvroType = Shape & { name: string; aliases?: string[]; logicalType?: unknown; scale?: number };
export type AvroOf<Kind extends AvroType["kind"]> = AvroType & { kind: Kind };

function fail(problem: string): never {
  throw new SchemaError(problem);
}

const qualified = (name: string, namespace: string) =>
  name.includes(".") || !namespace ? name.replace(/^\./, "") : `${namespace}.${name}`;

const listOf = (value: unknown, what: string): unknown[] =>
  Array.isArray(value) ? value : fail(`${what} must be a list.`);

const nameOf = (value: unknown, what: string): string =>
  typeof value === "string" && NAME.test(value) ? value : fail(`${what} has no valid name: ${value}`);

function distinct(names: string[], where: string) {
  const seen = new Set<string>();
  for (const name of names) seen.has(name) ? fail(`${name} appears twice in ${where}.`) : seen.add(name);
}

/** Reads schemas that share their named types. */
class Parser {
  readonly #named = new Map<string, AvroType>();

  type(node: unknown, namespace: string): AvroType {
    if (typeof node === "string") return this.#byName(node, namespace);
    if (Array.isArray(node)) return this.#union(node, namespace);
    if (!isObject(node) || node.type === undefined) return fail("A type is a name, a list, or has a `type`.");
    const { type: kind, logicalType } = node;
    const logical = { logicalType, scale: Number(node.scale ?? 0) };
    if (kind === "array" || kind === "map") {
      return { kind, name: kind, items: this.type(kind === "map" ? node.values : node.items, namespace) };
    }
    if (kind === "record" || kind === "error") return this.#record(node, namespace);
    if (kind === "enum") {
      const symbols = listOf(node.symbols, "`symbols`").map((symbol) => nameOf(symbol, "A symbol"));
      distinct(symbols, `${node.name}`);
      const fallback = symbols.find((symbol) => symbol === node.default);
      return this.#define(node, namespace, { kind, symbols, default: fallback });
    }
    if (kind === "fixed") {
      const size = Number(node.size);
      if (!Number.isInteger(size) || size < 0) fail(`${node.name} needs a size.`);
      return this.#define(node, namespace, { kind, size, ...logical });
    }
    const inner = this.type(kind, namespace);
    return logicalType && PRIMITIVES.some((name) => name === kind) ? { ...inner, ...logical } : inner;
  }

  #byName(name: string, namespace: string): AvroType {
    const kind = PRIMITIVES.find((primitive) => primitive === name);
    if (kind) return { kind, name };
    const found = this.#named.get(qualified(name, namespace)) ?? this.#named.get(name);
    return found ?? fail(`The type ${name} is not defined, here or in a reference.`);
  }

  #union(nodes: unknown[], namespace: string): AvroType {
    const branches = nodes.map((node) => this.type(node, namespace));
    if (branches.some(({ kind }) => kind === "union")) fail("A union cannot hold a union.");
    const names = branches.map(({ name }) => name);
    distinct(names, "a union");
    return { kind: "union", name: "union", branches };
  }

  #define(node: JsonObject, outer: string, shape: Shape): AvroType {
    const name = qualified(`${node.name ?? ""}`, `${node.namespace ?? outer}`);
    nameOf(name.split(".").at(-1), `A ${shape.kind}`);
    if (this.#named.has(name)) fail(`The type ${name} is defined twice.`);
    const aliases = listOf(node.aliases ?? [], "`aliases`").map((alias) =>
      qualified(`${alias}`, namespaceOf(name)),
    );
    const type = { ...shape, name, aliases };
    this.#named.set(name, type);
    return type;
  }

  #record(node: JsonObject, outer: string): AvroType {
    // Defined ahead of its fields, which may refer to it.
    const fields: Field[] = [];
    const record = this.#define(node, outer, { kind: "record", fields });
    for (const field of listOf(node.fields, `\`fields\` of ${record.name}`).map(Object)) {
      fields.push({
        name: nameOf(field.name, `A field of ${record.name}`),
        aliases: listOf(field.aliases ?? [], "`aliases`").map(String),
        type: this.type(field.type, namespaceOf(record.name)),
        default: field.default,
      });
    }
    const names = fields.map(({ name }) => name);
    distinct(names, record.name);
    return record;
  }
}

const namespaceOf = (name: string) => name.split(".").slice(0, -1).join(".");

export function parseAvro({ text, references }: Omit<Schema, "type">): AvroType {
  const parser = new Parser();
  // Two references may give one schema two names.
  for (const other of new Set(references.map(({ text }) => text))) {
    parser.type(parseJson("A reference", other), "");
  }
  return parser.type(parseJson("The schema", text), "");
}

/** A union of null and one other type shows its value bare. Others name the branch, as Avro's own JSON does. */
export const isOptional = ({ branches }: AvroOf<"union">) =>
  branches.filter(({ kind }) => kind !== "null").length <= 1;
