import { parseLines } from "dot-properties";

/** Reads Java's properties format. Kafka trims values too. */
export function parseProperties(text: string): [string, string][] {
  return parseLines(text.trimStart())
    .filter((line) => Array.isArray(line))
    .map(([key = "", value = ""]) => [key, value.trim()]);
}

/** Remembers what was asked for, so that an import can list the rest. Letter case does not count in keys. */
export class Properties {
  readonly #entries: Map<string, { key: string; value: string; used?: true }>;

  constructor(pairs: [string, string][]) {
    this.#entries = new Map(pairs.map(([key, value]) => [key.toLowerCase(), { key, value }]));
  }

  /** The value of the first of these keys that is there. */
  take(...keys: string[]): string | undefined {
    const entries = keys.flatMap((key) => this.#entries.get(key.toLowerCase()) ?? []);
    for (const entry of entries) entry.used = true;
    return entries[0]?.value;
  }

  /** The keys that have a value and were never taken. */
  get unused(): string[] {
    return [...this.#entries.values()].filter(({ used, value }) => !used && value).map(({ key }) => key);
  }
}
