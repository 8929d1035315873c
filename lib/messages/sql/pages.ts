/** The columns of every topic's table, in order. */
export const COLUMNS = ["partition", "offset", "timestamp", "key", "value", "headers"] as const;
export type ColumnName = (typeof COLUMNS)[number];
export type TextName = "key" | "value" | "headers";

/** DuckDB's vector size. */
export const PAGE_ROWS = 2048;
/** The last millisecond of the year 9999. Later ones are nonsense, and may not fit DuckDB's microseconds. */
const LAST_TIME = 253_402_300_799_999;

/** Values end to end. A length of -1 is null. */
export interface TextColumn {
  bytes: Uint8Array;
  lengths: Int32Array;
}

/** Its arrays are its own, so they can move to another thread. */
export type PackedColumn = { numbers: Int32Array; valid: Uint8Array } | TextColumn;

export interface Page {
  rows: number;
  columns: PackedColumn[];
}

type Place = Record<Exclude<ColumnName, TextName>, number>;

export const allValid = (rows: number) => new Uint8Array(Math.ceil(rows / 64) * 8).fill(0xff);

export function markNull(valid: Uint8Array, row: number): void {
  (valid[row >> 3] as number) &= ~(1 << (row & 7));
}

/** Below 0 is null. 64-bit values go in as two words, which spares a bigint for each. */
function packNumbers(values: number[], words: 1 | 2): PackedColumn {
  const numbers = new Int32Array(values.length * words);
  const valid = allValid(values.length);
  values.forEach((value, row) => {
    if (value < 0) markNull(valid, row);
    numbers[row * words] = value;
    if (words === 2) numbers[row * 2 + 1] = value / 2 ** 32;
  });
  return { numbers, valid };
}

export function packTexts(texts: (Buffer | string | null)[]) {
  const lengths = new Int32Array(texts.length);
  let size = 0;
  texts.forEach((text, row) => {
    const length = typeof text === "string" ? Buffer.byteLength(text) : (text?.length ?? -1);
    lengths[row] = length;
    size += Math.max(0, length);
  });
  const bytes = Buffer.allocUnsafeSlow(size);
  let end = 0;
  for (const text of texts) {
    if (typeof text === "string") end += bytes.write(text, end);
    else if (text) {
      bytes.set(text, end);
      end += text.length;
    }
  }
  return { bytes, lengths };
}

/** At most `PAGE_ROWS` rows, of the columns that a query uses. `textsOf` must give valid UTF-8. */
export function packPage(rows: Place[], names: ColumnName[], textsOf: (name: TextName) => TextColumn): Page {
  function pack(name: ColumnName) {
    const numbers = (words: 1 | 2, read: (row: Place) => number) => packNumbers(rows.map(read), words);
    if (name === "partition") return numbers(1, (row) => row.partition);
    if (name === "offset") return numbers(2, (row) => row.offset);
    if (name === "timestamp")
      return numbers(2, ({ timestamp }) => (timestamp > LAST_TIME ? -1 : timestamp * 1000));
    return textsOf(name);
  }
  return { rows: rows.length, columns: names.map(pack) };
}
