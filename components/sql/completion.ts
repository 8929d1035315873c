import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

export interface Catalogue {
  topics: string[];
  /** The JSON fields that a topic's values have. */
  fieldsOf: (topic: string) => Promise<string[]>;
}

const COLUMNS = ["partition", "offset", "timestamp", "key", "value", "headers"];
const FUNCTIONS = [
  ...["count", "sum", "avg", "min", "max", "median", "quantile_cont", "approx_count_distinct", "arg_max"],
  ...["time_bucket", "date_trunc", "now", "json_valid", "json_keys", "regexp_matches", "length", "unnest"],
];

/** Quotes are right for any name, a reserved word too. */
export const asTable = (topic: string) => `"${topic}"`;

const WORDS: Completion[] = [
  ...COLUMNS.map((label) => ({ label, type: "property", boost: 2 })),
  ...FUNCTIONS.map((label) => ({ label, type: "function", boost: 1, apply: `${label}(` })),
];

/** Fields after `->>'`, topics after FROM and JOIN, and elsewhere columns and functions. */
export async function complete(
  context: CompletionContext,
  catalogue: Catalogue,
): Promise<CompletionResult | null> {
  const { state, pos } = context;
  const closed = (quote: string) => (state.sliceDoc(pos, pos + 1) === quote ? "" : quote);

  const field = context.matchBefore(/value\s*->>?\s*'[^']*/);
  if (field) {
    const words = new Set(state.doc.toString().match(/[\w.-]+/g));
    const named = catalogue.topics.filter((topic) => words.has(topic));
    const fields = new Set((await Promise.all(named.map(catalogue.fieldsOf))).flat());
    return {
      from: field.from + field.text.indexOf("'") + 1,
      options: [...fields].map((label) => ({ label, apply: label.replaceAll("'", "''") + closed("'") })),
      validFor: /^[^']*$/,
    };
  }

  const table = context.matchBefore(/\b(?:from|join)\s+"?[\w.-]*/i);
  if (table) {
    const isQuoted = table.text.includes('"');
    return {
      from: table.from + table.text.search(/[\w.-]*$/),
      options: catalogue.topics.map((label) => ({
        label,
        type: "class",
        boost: 3,
        apply: isQuoted ? label + closed('"') : asTable(label),
      })),
      validFor: /^[\w.-]*$/,
    };
  }

  const word = context.matchBefore(/\w+/);
  return word || context.explicit ? { from: word?.from ?? pos, options: WORDS, validFor: /^\w*$/ } : null;
}
