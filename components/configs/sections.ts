import type { ConfigEntry } from "@/lib/contract/topics-configs";

/** A topic's sections, most used first. A key belongs to the first that matches. */
const PATTERNS = {
  retention: /^(cleanup\.policy|retention\.)/,
  writes: /^(max\..*message\.bytes|min\.insync\.|message\.|flush\.|unclean\.)/,
  compaction: /compaction|cleanable|^delete\.retention/,
  compression: /^compression\./,
  segments: /^(segment\.|index\.|file\.|preallocate)/,
  tiered: /^(remote|local)\./,
  other: /^/,
};

type Section = keyof typeof PATTERNS;

const SECTIONS = Object.keys(PATTERNS) as Section[];

const sectionOf = (name: string): Section =>
  SECTIONS.find((section) => PATTERNS[section].test(name)) ?? "other";

const LEADING = [
  "retention.ms",
  "retention.bytes",
  "max.message.bytes",
  "min.insync.replicas",
  "compression.type",
];

/** The keys that people come for lead their section; the rest follow by name. */
function compareKeys(a: string, b: string): number {
  const rank = (name: string) => (LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length);
  return rank(a) - rank(b) || (a < b ? -1 : 1);
}

export interface Sectioning {
  sections: readonly (Section | "live" | "fixed")[];
  sectionOf: (entry: ConfigEntry) => Sectioning["sections"][number];
  compare: (a: string, b: string) => number;
}

export const TOPIC_SECTIONS: Sectioning = {
  sections: SECTIONS,
  sectionOf: ({ name }) => sectionOf(name),
  compare: compareKeys,
};

export const BROKER_SECTIONS: Sectioning = {
  sections: ["live", "fixed"],
  sectionOf: ({ readOnly }) => (readOnly ? "fixed" : "live"),
  compare: (a, b) => (a < b ? -1 : 1),
};
