const PIECE_CHARS = 64 * 1024;

/** Null and NaN are unknown, and get no line. */
export type MetricValue = number | bigint | null;

export const label = (name: string, value: string) =>
  `${name}="${value.replace(/["\\\n]/g, (character) => (character === "\n" ? "\\n" : `\\${character}`))}"`;

/** Collects lines as bytes. A client library builds an object for each, which is too slow for a large cluster. */
export class MetricsText {
  private readonly pieces: Buffer[] = [];
  private pending = "";

  comment(text: string): void {
    this.pending += `# ${text}\n`;
  }

  /** `series` is the name and the labels, without the closing brace. */
  line(series: string, value: MetricValue): void {
    if (value === null || Number.isNaN(value)) return;
    this.pending += `${series}} ${value}\n`;
    if (this.pending.length > PIECE_CHARS) this.finish();
  }

  finish(): Buffer[] {
    this.pieces.push(Buffer.from(this.pending));
    this.pending = "";
    return this.pieces;
  }
}
