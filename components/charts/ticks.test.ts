import fc from "fast-check";
import { expect, test } from "vitest";
import { timeTicks, valueTicks } from "./ticks";

test("value ticks are round in their own unit", () => {
  expect(valueTicks(0, "count")).toEqual([0, 1]);
  expect(valueTicks(1700, "count")).toEqual([0, 500, 1000, 1500, 2000]);
  expect(valueTicks(700, "seconds")).toEqual([0, 300, 600, 900]);
  expect(valueTicks(3000, "bytes")).toEqual([0, 1024, 2048, 3072]);
});

test("a few value ticks always reach the peak", () => {
  const units = fc.constantFrom("count", "rate", "bytes", "seconds");
  fc.assert(
    fc.property(fc.double({ min: 0.001, max: 1e18, noNaN: true }), units, (peak, unit) => {
      const ticks = valueTicks(peak, unit);
      expect(ticks.at(-1) / peak).toBeGreaterThan(0.999_999);
      expect(ticks.length).toBeLessThanOrEqual(6);
    }),
    { seed: 5 },
  );
});

test("time ticks stay inside the range, and are few", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1e12, max: 2e12 }),
      fc.integer({ min: 10_000, max: 4e10 }),
      (from, span) => {
        const { ticks } = timeTicks(from, from + span, 6, "local");
        expect(ticks.length).toBeGreaterThan(0);
        expect(ticks.length).toBeLessThanOrEqual(7);
        expect(ticks.every((time) => time >= from && time <= from + span)).toBe(true);
      },
    ),
    { seed: 6 },
  );
});
