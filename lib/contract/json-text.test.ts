import fc from "fast-check";
import { expect, test } from "vitest";
import { indentJson } from "./json-text";

test("any JSON is indented as JSON.stringify does it", () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 5 }), fc.constantFrom("", "\t"), (value, space) => {
      expect(indentJson(JSON.stringify(value, null, space))).toBe(JSON.stringify(value, null, 2));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("numbers, the order of names and a repeated name stay as written, also in a cut text", () => {
  expect(indentJson('{"b" :9007199254740993,"2":1.0,"b":"a, {').split("\n")).toEqual([
    "{",
    '  "b": 9007199254740993,',
    '  "2": 1.0,',
    '  "b": "a, {',
  ]);
});
