import { stringify } from "csv-stringify/sync";

/** Without it, Excel reads the file in the system's code page. */
export const CSV_START = "\uFEFF";

/** Some spreadsheets trim a cell first, and some take the full-width signs too. */
const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?(?:e[+-]?\d+)?$/;

const asText = (cell: string) =>
  FORMULA_START.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;

/** No cell is a formula. Null is an empty cell, and empty text is `""`. */
export function toCsvRows(rows: unknown[][]): string {
  return stringify(rows, {
    record_delimiter: "windows",
    quoted_string: true,
    cast: { string: asText, boolean: String },
  });
}
