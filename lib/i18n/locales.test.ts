import fc from "fast-check";
import { expect, test } from "vitest";
import { acceptedLocale, LOCALES } from "./locales";

test.each([
  ["", "en"],
  ["*", "en"],
  ["de-DE,de;q=0.9", "en"],
  ["zh-CN,zh;q=0.9,en;q=0.8", "zh-CN"],
  ["ZH-hans-SG", "zh-CN"],
  ["en-GB,en;q=0.9,zh-CN;q=0.8", "en"],
  ["ja, en; q=0.3, zh; q=0.7", "zh-CN"],
  ["zh;q=0", "en"],
])("a browser that accepts %j gets %s", (header, locale) => {
  expect(acceptedLocale(header)).toBe(locale);
});

test("any header gives a language that exists", () => {
  const header = fc.string({ unit: fc.constantFrom("zh", "en", ",", ";", "q=", "-", "0.5", " ", "*") });
  fc.assert(
    fc.property(header, (text) => LOCALES.includes(acceptedLocale(text))),
    { seed: 1 },
  );
});
