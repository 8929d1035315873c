const ROW_BYTES = 16;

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
