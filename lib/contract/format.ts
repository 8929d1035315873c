/** A number, or a 64-bit value as it travels in JSON: a decimal string. */
export type Numeric = number | bigint | string;

export interface Unit {
  symbol: string;
  size: number;
}

export const DURATION_UNITS = [
  { symbol: "ms", size: 1 },
  { symbol: "s", size: 1_000 },
  { symbol: "min", size: 60_000 },
  { symbol: "h", size: 3_600_000 },
  { symbol: "d", size: 86_400_000 },
] as const satisfies Unit[];

export const powersOf = (base: number, symbols: string[]): Unit[] =>
  symbols.map((symbol, power) => ({ symbol, size: base ** power }));

export const BYTE_UNITS = powersOf(1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"]);
const COUNT_UNITS = powersOf(1000, ["", "k", "M", "G", "T", "P", "E"]);

// Made on first use: it loads ICU, which would slow down the start of every command.
let grouped: Intl.NumberFormat | undefined;

/** Every digit, grouped: 9,007,199,254,740,993. */
export function formatExact(value: Numeric): string {
  if (Number.isInteger(value) && Math.abs(value as number) < 1000) return String(value);
  grouped ??= new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
  return grouped.format(typeof value === "string" ? BigInt(value) : value);
}

function roundForReading(amount: number): number {
  const size = Math.abs(amount);
  return Number(size < 1 ? amount.toPrecision(2) : amount.toFixed(size < 100 ? 1 : 0));
}

/** Rounds before it picks the unit, so that 999,999 reads "1 M" and never "1000 k". */
function shorten(value: number, units: readonly Unit[]): string {
  let text = "";
  for (const [index, { symbol, size }] of units.entries()) {
    const amount = roundForReading(value / size);
    text = `${amount} ${symbol}`;
    const next = units[index + 1];
    if (!next || Math.abs(amount) * size < next.size) break;
  }
  return text;
}

/** 3.4 GiB */
export function formatBytes(value: Numeric): string {
  return shorten(Number(value), BYTE_UNITS);
}

interface UnitWords {
  counts: readonly Unit[];
  durations: readonly Unit[];
  second: string;
}

/** The short forms in one language. */
export function createFormats({ counts, durations, second }: UnitWords) {
  const compact = (value: Numeric) => shorten(Number(value), counts).trimEnd();
  const count = (value: Numeric) =>
    Math.abs(Number(value)) < 10_000 ? formatExact(roundForReading(Number(value))) : compact(value);
  const duration = (milliseconds: Numeric) =>
    Number(milliseconds) === 0 ? `0 ${second}` : shorten(Number(milliseconds), durations);
  return {
    /** 1.2 k, for an axis, whose ticks should all have the same form. */
    compact,
    compactRate: (value: Numeric) => `${compact(value)}/${second}`,
    /** 1.2 M. Below 10,000 the whole number is no longer than its short form, so it stays. */
    count,
    rate: (value: Numeric) => `${count(value)}/${second}`,
    offset: formatExact,
    bytes: formatBytes,
    byteRate: (value: Numeric) => `${formatBytes(value)}/${second}`,
    /** 4 min */
    duration,
    seconds: (seconds: Numeric) => duration(Number(seconds) * 1000),
  };
}

export type Formats = ReturnType<typeof createFormats>;

export const ENGLISH_FORMATS = createFormats({ counts: COUNT_UNITS, durations: DURATION_UNITS, second: "s" });

/** For notifications and the CLI. Pages take theirs from `useFormats`. */
export const { count: formatCount, duration: formatDuration, seconds: formatSeconds } = ENGLISH_FORMATS;

/** The largest unit that loses nothing, so that the text parses back to the same value: "7 d", "1001 ms". */
export function formatLossless(value: bigint, units: readonly Unit[]): string {
  const unit = value > 0n ? units.findLast(({ size }) => value % BigInt(size) === 0n) : undefined;
  return unit ? `${value / BigInt(unit.size)} ${unit.symbol}` : String(value);
}
