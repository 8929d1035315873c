import fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath } from "./return-path";

test("a page's own address is kept", () => {
  expect(returnPath("/clusters/local/groups/a%2Fb?range=1h")).toBe("/clusters/local/groups/a%2Fb?range=1h");
});

test.each([
  undefined,
  "https://other.example",
  "//other.example",
  "/\\other.example",
  "/.//other.example",
  "javascript:1",
])("%s leads to the overview", (next) => expect(returnPath(next)).toBe("/"));

test("no text leads off the site", () => {
  const pieces = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    "\t",
    " ",
    "@",
    ":",
    "?",
    "#",
    "http:",
    "blob:",
    "osprey.invalid",
    "x",
  );
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (next) => {
      expect(new URL(returnPath(next), "http://localhost:1").origin).toBe("http://localhost:1");
    }),
    { seed: 7, numRuns: 2000 },
  );
});
