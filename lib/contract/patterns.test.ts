import fc from "fast-check";
import { expect, test } from "vitest";
import { exactPattern } from "@/lib/contract/alert-types";
import { compilePatterns } from "./patterns";

test.each([
  ["orders-*, billing", "billing", true],
  ["orders-*, billing", "Billing", false],
  ["*, !*-test", "orders-test", false],
  ["!*-test", "orders", true],
  ["a.b", "aXb", false],
  ["a\nb,,", "b", true],
  ["*", "", true],
])("%j on %j is %s", (patterns, name, expected) => {
  expect(compilePatterns(patterns)(name)).toBe(expected);
});

test("a pattern matches what the same regular expression does", () => {
  const words = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  fc.assert(
    fc.property(words("a", "b", "*").filter(Boolean), words("a", "b"), (pattern, name) => {
      expect(compilePatterns(pattern)(name)).toBe(
        new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(name),
      );
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test("a name's exact pattern matches that name alone", () => {
  const name = fc.string({ unit: fc.constantFrom(..."a*,!\\ \n🙂"), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(name, name, (one, other) => {
      const matches = compilePatterns(exactPattern(one));
      expect([matches(one), matches(other)]).toEqual([true, one === other]);
    }),
    { seed: 4, numRuns: 2000 },
  );
});
