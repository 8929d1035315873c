/** The columns of every topic's table, in order. */
export const COLUMNS = ["partition", "offset", "timestamp", "key", "value", "headers"] as const;
export type ColumnName = (typeof COLUMNS)[number];

/** DuckDB's vector size. */
const PAGE_ROWS = 2048;
const PAGE_BYTES = 4 * 2 ** 20;
const FIRST_TEXT_BYTES = 64 * 1024;

/** Values end to end, as DuckDB lays them out. A length of -1 is null. */
export type PackedColumn =
  { numbers: Int32Array; valid: Uint8Array } | { bytes: Uint8Array; lengths: Int32Array };

export interface Page {
  rows: number;
  columns: PackedColumn[];
}

/** Text is valid UTF-8. */
export interface Row {
  partition: number;
  offset: number;
  /** Below 0 when the producer gave none. */
  timestamp: number;
  key: Buffer | string | null;
  value: Buffer | string | null;
  headers: string;
}

interface Packer {
  /** Tells how many bytes it holds now. */
  add(row: Row, index: number): number;
  take(rows: number): PackedColumn;
}

export const allValid = (rows: number) => new Uint8Array(Math.ceil(rows / 64) * 8).fill(0xff);

export function markNull(valid: Uint8Array, row: number): void {
  (valid[row >> 3] as number) &= ~(1 << (row & 7));
}

/** 64-bit values go in as two words, which spares a bigint for each. */
function numberPacker(words: 1 | 2, read: (row: Row) => number): Packer {
  const numbers = new Int32Array(PAGE_ROWS * words);
  const valid = allValid(PAGE_ROWS);
  return {
    add(row, index) {
      const value = read(row);
      if (value < 0) markNull(valid, index);
      numbers[index * words] = value;
      if (words === 2) numbers[index * 2 + 1] = value / 2 ** 32;
      return 0;
    },
    take: (rows) => ({ numbers: numbers.subarray(0, rows * words), valid }),
  };
}

function textPacker(read: (row: Row) => Buffer | string | null, expectedBytes: number): Packer {
  const lengths = new Int32Array(PAGE_ROWS);
  let bytes = Buffer.allocUnsafeSlow(expectedBytes);
  let end = 0;
  return {
    add(row, index) {
      const text = read(row);
      if (text === null) {
        lengths[index] = -1;
        return end;
      }
      const length = typeof text === "string" ? Buffer.byteLength(text) : text.length;
      if (end + length > bytes.length) {
        const larger = Buffer.allocUnsafeSlow(Math.max(end + length, bytes.length * 2));
        bytes.copy(larger, 0, 0, end);
        bytes = larger;
      }
      if (typeof text === "string") bytes.write(text, end);
      else bytes.set(text, end);
      lengths[index] = length;
      end += length;
      return end;
    },
    take: (rows) => ({ bytes: bytes.subarray(0, end), lengths: lengths.subarray(0, rows) }),
  };
}

/** The last millisecond of the year 9999. Later ones are nonsense, and may not fit DuckDB's microseconds. */
const LAST_TIME = 253_402_300_799_999;

const PACKERS: Record<ColumnName, (expectedBytes: number) => Packer> = {
  partition: () => numberPacker(1, (row) => row.partition),
  offset: () => numberPacker(2, (row) => row.offset),
  timestamp: () => numberPacker(2, (row) => (row.timestamp > LAST_TIME ? -1 : row.timestamp * 1000)),
  key: (bytes) => textPacker((row) => row.key, bytes),
  value: (bytes) => textPacker((row) => row.value, bytes),
  headers: (bytes) => textPacker((row) => row.headers, bytes),
};

/** Packs rows into pages of the columns that a query uses, and reads no other field of a row. */
export class PageBuilder {
  private packers: Packer[];
  private rows = 0;

  constructor(private readonly columns: ColumnName[]) {
    this.packers = columns.map((name) => PACKERS[name](FIRST_TEXT_BYTES));
  }

  /** True when the page is full. */
  add(row: Row): boolean {
    let bytes = 0;
    for (const packer of this.packers) bytes += packer.add(row, this.rows);
    return ++this.rows === PAGE_ROWS || bytes >= PAGE_BYTES;
  }

  /** Its arrays are its own, so they can move to another thread. */
  take(): Page {
    const page = { rows: this.rows, columns: this.packers.map((packer) => packer.take(this.rows)) };
    this.rows = 0;
    this.packers = this.columns.map((name, index) => {
      const last = page.columns[index];
      return PACKERS[name](last && "bytes" in last ? Math.ceil(last.bytes.length * 1.1) : 0);
    });
    return page;
  }
}
