import { eastAsianWidth } from "get-east-asian-width";
import { formatBytes, formatCount, formatExact, formatSeconds } from "@/lib/contract/format";
import { kebabCase } from "@/lib/contract/words";

type Row = Record<string, unknown>;

const isRow = (value: unknown): value is Row =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isTable = (value: unknown): value is Row[] =>
  Array.isArray(value) && value.length > 0 && value.every(isRow);

/** Sparklines, coded reasons and what standard error has said already. `--json` has them. */
const LEFT_OUT = new Set(["trend", "reason", "stale", "sampledAt", "total", "ok", "partial"]);

/** Any Kafka client can choose a name or a message, so neither may steer the terminal or fake a line. */
export const printable = (text: string) =>
  text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** A field's name carries its unit. */
function cellText(field: string, value: unknown): string {
  if (value === null || value === undefined) return "-";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value) && !value.some(isRow)) return printable(value.join(", "));
  if (typeof value === "object") return printable(JSON.stringify(value));
  if (field.endsWith("Bytes") && /^\d+$/.test(String(value))) return formatBytes(value as number | string);
  if (typeof value !== "number") return printable(String(value));
  if (/^(time|timestamp|since)$|At$/.test(field)) return new Date(value).toJSON() ?? String(value);
  if (field.endsWith("PerSecond")) return formatCount(value);
  if (/^seconds|Seconds$/.test(field)) return formatSeconds(value);
  return Number.isInteger(value) ? String(value) : formatExact(value);
}

const heading = (field: string) => kebabCase(field).toUpperCase();

/** In a terminal's columns. string-width knows joined emoji too, but takes 0.1 s to load. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const sign of text.replace(/\p{M}/gu, "")) width += eastAsianWidth(sign.codePointAt(0) as number);
  return width;
}

/** Lines up the cells, with a column of numbers to the right. */
export function layOut(lines: string[][], headed = true): string {
  const widths = lines.map((line) => line.map(widthOf));
  const columns = (lines[0] ?? []).map((_, column) => ({
    width: widths.reduce((widest, line) => Math.max(widest, line[column] ?? 0), 0),
    numeric: headed && lines.slice(1).every((line) => /^-$|^-?[\d,.]+( \w+)?$/.test(line[column] ?? "")),
  }));
  const lineText = (line: string[], row: number) =>
    columns.map(({ width, numeric }, column) => {
      const padding = " ".repeat(width - (widths[row]?.[column] ?? 0));
      return numeric ? padding + line[column] : line[column] + padding;
    });
  return lines.map((line, row) => lineText(line, row).join("  ").trimEnd()).join("\n");
}

export function table(rows: Row[], fields?: readonly string[]): string {
  const shown = fields ?? [...new Set(rows.flatMap(Object.keys))].filter((field) => !LEFT_OUT.has(field));
  return layOut([
    shown.map(heading),
    ...rows.map((row) => shown.map((field) => cellText(field, row[field]))),
  ]);
}

/** The fields of an answer, with those of its parts named as `part.field`. */
const entriesOf = (row: Row, prefix = ""): [string, unknown][] =>
  Object.entries(row).flatMap(([field, value]) => {
    if (!prefix && LEFT_OUT.has(field)) return [];
    // Here null means none, and a dash would read as unknown.
    if (field === "dataLoss" && value === null) return [];
    return isRow(value) ? entriesOf(value, `${prefix}${field}.`) : [[prefix + field, value]];
  });

/** Any answer for people: its single values first, then a table for each of its lists. */
export function present(answer: unknown, columns: Record<string, readonly string[]> = {}): string {
  if (!isRow(answer)) return cellText("", answer);
  if (columns.items) return isTable(answer.items) ? table(answer.items, columns.items) : "None.";
  const entries = entriesOf(answer);
  const singles = entries.filter(
    ([, value]) => !isTable(value) && !(Array.isArray(value) && value.length === 0),
  );
  const tables = entries.flatMap(([field, value]) =>
    isTable(value)
      ? `${field === "items" ? "" : `${kebabCase(field)}:\n`}${table(value, columns[field])}`
      : [],
  );
  const facts = layOut(
    singles.map(([field, value]) => [kebabCase(field), cellText(field, value)]),
    false,
  );
  return [facts, ...tables].filter(Boolean).join("\n\n") || ("items" in answer ? "None." : "Done.");
}
