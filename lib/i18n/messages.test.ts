import { createTranslator } from "next-intl";
import { expect, test } from "vitest";
import { LOCALE, messages } from "./messages";

const flatten = (tree, prefix = "") =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );

test("every message can be formatted, also those that only a bad night shows", () => {
  const errors = [];
  const t = createTranslator({ locale: LOCALE, messages, onError: (error) => errors.push(error.message) });

  for (const [key, text] of flatten(messages)) {
    const values = [...text.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => [name, 2]);
    const tags = [...text.matchAll(/<(\w+)>/g)].map(([, name]) => [name, (inner) => inner]);
    expect(t.markup(key, Object.fromEntries([...values, ...tags])), key).not.toMatch(/[{}]/);
  }

  expect(errors).toEqual([]);
});
