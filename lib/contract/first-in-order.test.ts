import fc from "fast-check";
import { expect, test } from "vitest";
import { firstInOrder } from "./first-in-order";

test("it gives what a stable sort starts with", () => {
  const values = fc.array(fc.nat(9), { maxLength: 80, size: "max" });
  const byValue = (a, b) => a.value - b.value;
  fc.assert(
    fc.property(values, fc.nat(20), (all, count) => {
      const items = all.map((value, index) => ({ value, index }));
      expect(firstInOrder(items, count, byValue)).toEqual(items.toSorted(byValue).slice(0, count));
    }),
    { seed: 11, numRuns: 500 },
  );
});
