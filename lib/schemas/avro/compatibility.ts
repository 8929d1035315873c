import type { AvroOf, AvroType } from "./types";

const PROMOTIONS: Record<string, string[]> = {
  int: ["long", "float", "double"],
  long: ["float", "double"],
  float: ["double"],
  string: ["bytes"],
  bytes: ["string"],
};

const shortName = ({ name }: AvroType) => name.split(".").at(-1);
const label = (type: AvroType): string =>
  type.kind === "union" ? type.branches.map(label).join(" or ") : type.name;

/** Why data written with one schema cannot be read with another, by Avro's rules of resolution. */
export function resolutionProblems(reader: AvroType, writer: AvroType): string[] {
  /** A pair that is still being compared counts as compatible, which ends recursion. */
  const compared = new Map<AvroType, Map<AvroType, string[]>>();

  function fieldProblems(reader: AvroOf<"record">, writer: AvroOf<"record">, path: string): string[] {
    const pairs = compared.get(reader) ?? new Map<AvroType, string[]>();
    const known = pairs.get(writer);
    if (known) return known.slice(0, 1);
    compared.set(reader, pairs.set(writer, []));
    const written = new Map(writer.fields.map((field) => [field.name, field]));
    const problems = reader.fields.flatMap(({ name, aliases, type, default: fallback }) => {
      const source = [name, ...aliases].map((one) => written.get(one)).find(Boolean);
      if (source) return compare(type, source.type, `${path}.${name}`);
      return fallback === undefined ? [`${path}.${name} is not in the data, and has no default`] : [];
    });
    pairs.set(writer, problems);
    return problems;
  }

  function compare(reader: AvroType, writer: AvroType, path: string): string[] {
    const mismatch = () => [
      `${path} is written as ${label(writer)}, which cannot be read as ${label(reader)}`,
    ];
    if (writer.kind === "union") return writer.branches.flatMap((branch) => compare(reader, branch, path));
    if (reader.kind === "union") {
      const outcomes = reader.branches.map((branch) => compare(branch, writer, path));
      if (outcomes.some((problems) => problems.length === 0)) return [];
      return outcomes[reader.branches.findIndex(({ name }) => name === writer.name)] ?? mismatch();
    }
    if (reader.kind !== writer.kind) return PROMOTIONS[writer.kind]?.includes(reader.kind) ? [] : mismatch();
    if (shortName(reader) !== shortName(writer) && !reader.aliases?.includes(writer.name)) return mismatch();

    if (reader.kind === "record" && writer.kind === "record") return fieldProblems(reader, writer, path);
    if ("items" in reader && "items" in writer) return compare(reader.items, writer.items, `${path}[]`);
    if (reader.kind === "fixed" && writer.kind === "fixed" && reader.size !== writer.size) {
      return [`${path} is written with ${writer.size} bytes, and read with ${reader.size}`];
    }
    if (reader.kind === "enum" && writer.kind === "enum" && reader.default === undefined) {
      const symbols = new Set(reader.symbols);
      const missing = writer.symbols.filter((symbol) => !symbols.has(symbol));
      if (missing.length > 0) return [`${path} may hold ${missing.join(", ")}, which its enum lacks`];
    }
    return [];
  }

  return [...new Set(compare(reader, writer, shortName(reader) ?? ""))];
}
