const PIECE_BYTES = 256 * 1024;
/** More than a partition label, a 64-bit value and their punctuation take. */
const TAIL_BYTES = 64;
const MAX_BYTES_PER_CHARACTER = 3;

/** Null and NaN are unknown, and get no line. */
export type MetricValue = number | bigint | null;

const isKnown = (value: MetricValue): value is number | bigint => value !== null && !Number.isNaN(value);

const SPECIAL = /["\\\n]/;

const escaped = (value: string) =>
  value.replaceAll("\\", "\\\\").replaceAll('"', '\\"').replaceAll("\n", "\\n");

export const label = (name: string, value: string) =>
  `${name}="${SPECIAL.test(value) ? escaped(value) : value}"`;

/**
 * Writes lines straight into bytes. A large cluster has a quarter of a million, for which a client library's
 * objects, or even a string each, take several times as long. A `series` is a name and labels, without the last brace.
 */
export class MetricsText {
  readonly fullPieces: Buffer[] = [];
  private piece = Buffer.alloc(0);
  private length = 0;

  comment(text: string): void {
    this.start(`# ${text}\n`, 1);
  }

  line(series: string, value: MetricValue): void {
    if (!isKnown(value)) return;
    this.start(series, 1);
    this.end("} ", value);
  }

  /** A line for each partition. All but the first copy their start from it. */
  partitionLines(series: string, count: number, read: (partition: number) => MetricValue): void {
    let [from, to] = [-1, -1];
    for (let partition = 0; partition < count; partition++) {
      const value = read(partition);
      if (!isKnown(value)) continue;
      if (from < 0) {
        from = this.start(`${series},partition="`, count);
        to = this.length;
      } else {
        this.piece.copyWithin(this.length, from, to);
        this.length += to - from;
      }
      this.ascii(String(partition));
      this.end('"} ', value);
    }
  }

  finish(): Buffer[] {
    if (this.length > 0) this.fullPieces.push(this.piece.subarray(0, this.length));
    this.length = 0;
    return this.fullPieces;
  }

  /** Makes room for that many lines that start with `text`, writes it once, and tells where. */
  private start(text: string, lines: number): number {
    const needed = lines * (text.length * MAX_BYTES_PER_CHARACTER + TAIL_BYTES);
    if (this.length + needed > this.piece.length) {
      this.finish();
      this.piece = Buffer.allocUnsafe(Math.max(needed, PIECE_BYTES));
    }
    const position = this.length;
    this.length += this.piece.write(text, position);
    return position;
  }

  private end(closing: string, value: number | bigint): void {
    this.ascii(closing);
    this.ascii(String(value));
    this.ascii("\n");
  }

  private ascii(text: string): void {
    for (let index = 0; index < text.length; index++) this.piece[this.length++] = text.charCodeAt(index);
  }
}
