import { BYTE_UNITS, DURATION_UNITS, formatLossless, type Unit } from "./format";

export type Quantity = "duration" | "bytes" | "count";

export type InputProblem = "not-a-number" | "unknown-unit" | "unclear-comma" | "not-whole" | "too-large";

export type ParsedInput = { value: bigint } | { problem: InputProblem };

const INT64_MAX = 2n ** 63n - 1n;

const UNITS: Record<Quantity, readonly Unit[]> = { duration: DURATION_UNITS, bytes: BYTE_UNITS, count: [] };

function spellings(table: [names: string, size: number][]): Map<string, bigint> {
  return new Map(table.flatMap(([names, size]) => names.split(" ").map((name) => [name, BigInt(size)])));
}

/** "GB" is 10^9 and "GiB" 2^30. A bare "G" means either, depending on the tool, so it is refused. */
const SPELLINGS: Record<Quantity, Map<string, bigint>> = {
  duration: spellings([
    ["ms msec millis millisecond milliseconds 毫秒", 1],
    ["s sec secs second seconds 秒", 1_000],
    ["m min mins minute minutes 分 分钟", 60_000],
    ["h hr hrs hour hours 小时 个小时", 3_600_000],
    ["d day days 天 日", 86_400_000],
    ["w wk week weeks 周 星期", 7 * 86_400_000],
    ["y yr year years 年", 365 * 86_400_000],
  ]),
  bytes: spellings([
    ["byte bytes 字节", 1],
    ...BYTE_UNITS.map(({ symbol, size }): [string, number] => [symbol.toLowerCase(), size]),
    ...["kb", "mb", "gb", "tb", "pb"].map((name, index): [string, number] => [name, 1000 ** (index + 1)]),
  ]),
  count: spellings([]),
};

const TERM = /(\d[\d,_]*)(?:\.(\d+))? ?(\p{L}*) ?/guy;
const GROUPED = /^[1-9]\d{0,2}([,_]\d{3})+$/;

/**
 * Reads "7d", "1h 30min", "1.5 GiB" or "604,800,000" as milliseconds, bytes or a count, exactly.
 * Whatever has two readings is refused, since a wrong retention deletes data.
 */
export function parseInput(text: string, quantity: Quantity): ParsedInput {
  const cleaned = text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace("−", "-").trim();
  const unsigned = cleaned.replace(/^[-+]/, "");
  const terms = [...unsigned.matchAll(TERM)];
  if (terms.length === 0 || terms.map(([term]) => term).join("") !== unsigned) {
    return { problem: "not-a-number" };
  }

  let total = 0n;
  for (const [, whole = "", fraction = "", name = ""] of terms) {
    if (name === "" && terms.length > 1) return { problem: "not-a-number" };
    const size = name === "" ? 1n : SPELLINGS[quantity].get(name);
    if (size === undefined) return { problem: "unknown-unit" };
    // "1,500 GiB" is one and a half to half of the world.
    if (/[,_]/.test(whole) && (!GROUPED.test(whole) || (size > 1n && /^\d+,\d+$/.test(whole)))) {
      return { problem: "unclear-comma" };
    }
    const scaled = BigInt(whole.replace(/[,_]/g, "") + fraction) * size;
    const divisor = 10n ** BigInt(fraction.length);
    // Part of a byte or millisecond is dropped from "0.1 GiB", but nothing may round down to zero.
    if ((size === 1n && fraction !== "") || (scaled > 0n && scaled < divisor))
      return { problem: "not-whole" };
    total += scaled / divisor;
  }
  if (total > INT64_MAX) return { problem: "too-large" };
  return { value: cleaned.startsWith("-") ? -total : total };
}

/** The text for an input field, which `parseInput` reads back to the same value. */
export function formatInput(value: bigint, quantity: Quantity): string {
  return formatLossless(value, UNITS[quantity]);
}
