import { parse, stringify } from "lossless-json";

const ROW_BYTES = 16;

/** Indented, with every number as it was written. Undefined where that would not show all of it. */
export function indentJson(text: string): string | undefined {
  try {
    return stringify(parse(text), null, 2);
  } catch {
    return undefined;
  }
}

export const bytesOf = (hex: string) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** Rows of a position, sixteen bytes, and those of them that are printable. */
export function hexDump(hex: string): string {
  const rows = hex.match(new RegExp(`.{1,${2 * ROW_BYTES}}`, "g")) ?? [];
  return rows
    .map((row, index) => {
      const position = (index * ROW_BYTES).toString(16).padStart(6, "0");
      const letters = String.fromCharCode(...bytesOf(row)).replace(/[^ -~]/g, ".");
      return `${position}  ${row.replace(/../g, "$& ").padEnd(3 * ROW_BYTES)} ${letters}`;
    })
    .join("\n");
}
