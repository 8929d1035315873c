import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toCsvRows } from "./csv";

test("no cell starts a formula, and numbers stay numbers", () => {
  const cells = [
    "=1+1",
    "+A1",
    "-A1",
    "@SUM(A1)",
    "\t=1",
    "  =1",
    "＝1",
    "-1+1",
    "-12.5",
    -3,
    "a=b",
    "",
    null,
    true,
  ];
  expect(toCsvRows([cells])).toBe(
    `"'=1+1","'+A1","'-A1","'@SUM(A1)","'\t=1","'  =1","'＝1","'-1+1","-12.5",-3,"a=b","",,true\r\n`,
  );
});

test("any other text reads back as it was", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a,";\n\r é') }).map((text) => `x${text}`);
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
      expect(parse(toCsvRows(rows))).toEqual(rows);
    }),
    { seed: 1 },
  );
});
