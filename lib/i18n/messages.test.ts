import { IntlMessageFormat } from "intl-messageformat";
import { createTranslator } from "next-intl";
import { expect, test } from "vitest";
import { OPERATIONS } from "@/lib/contract/table";
import { messages as en } from "./en";
import { messages as zh } from "./zh";

const flatten = (tree, prefix = "") =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );

/** A message's placeholders and tags, such as `{count}` and `<b>`. */
function slotsOf(text) {
  const walk = (parts) =>
    parts.flatMap(({ type, value, children, options = {} }) => [
      ...(children ? [`<${value}>`, ...walk(children)] : type > 0 && value ? [`{${value}}`] : []),
      ...Object.values(options).flatMap((option) => walk(option.value)),
    ]);
  return [...new Set(walk(new IntlMessageFormat(text, "en").getAst()))].sort();
}

const english = new Map(flatten(en));
const chinese = new Map(flatten(zh));

test("Chinese has every English key, a summary of every operation, and nothing else", () => {
  const summaries = OPERATIONS.map(({ subject, verb }) => `operations.${subject}.${verb}`);
  const wanted = new Set([...english.keys(), ...summaries]);

  const missing = [...wanted].filter((key) => !chinese.has(key));
  const surplus = [...chinese.keys()].filter((key) => !wanted.has(key));

  expect({ missing, surplus }).toEqual({ missing: [], surplus: [] });
});

test("a translation has the placeholders and tags of its English", () => {
  const shared = [...english.keys()].filter((key) => chinese.has(key));
  const slots = (texts) => Object.fromEntries(shared.map((key) => [key, slotsOf(texts.get(key))]));

  expect(slots(chinese)).toEqual(slots(english));
});

test.each([
  ["en", en],
  ["zh-CN", zh],
])("every message in %s can be formatted, also those that only a bad night shows", (locale, messages) => {
  const errors = [];
  const t = createTranslator({ locale, messages, onError: (error) => errors.push(error.message) });

  for (const [key, text] of flatten(messages)) {
    const values = slotsOf(text).map((slot) => [slot.slice(1, -1), slot[0] === "<" ? (inner) => inner : 2]);
    expect(t.markup(key, Object.fromEntries(values)), key).not.toMatch(/[{}]/);
  }

  expect(errors).toEqual([]);
});
