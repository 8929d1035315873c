/** The editor's sections, most used first. A key belongs to the first that matches. */
const PATTERNS = {
  retention: /^(cleanup\.policy|retention\.)/,
  writes: /^(max\..*message\.bytes|min\.insync\.|message\.|flush\.|unclean\.)/,
  compaction: /compaction|cleanable|^delete\.retention/,
  compression: /^compression\./,
  segments: /^(segment\.|index\.|file\.|preallocate)/,
  tiered: /^(remote|local)\./,
  other: /^/,
};

export type Section = keyof typeof PATTERNS;

export const SECTIONS = Object.keys(PATTERNS) as Section[];

export const sectionOf = (name: string): Section =>
  SECTIONS.find((section) => PATTERNS[section].test(name)) ?? "other";

const LEADING = [
  "retention.ms",
  "retention.bytes",
  "max.message.bytes",
  "min.insync.replicas",
  "compression.type",
];

/** The keys that people come for lead their section; the rest follow by name. */
export function compareKeys(a: string, b: string): number {
  const rank = (name: string) => (LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length);
  return rank(a) - rank(b) || (a < b ? -1 : 1);
}
