import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeLayout, decodeTables, encodeLayout, encodeTables, toFrame } from "./frame";
import { concatenate, decodeBlock, encodeBlock, rollUp, slice } from "./points";
import { SIGNALS } from "./sample";
import { TIERS } from "./tiers";

const seeded = { seed: 5, numRuns: 100 };
const START = Date.UTC(2030, 0, 1);
const floats = (length, constraints) =>
  fc.float32Array({ minLength: length, maxLength: length, ...constraints });

const pointsIn = ({ stepMs, blockMs, signals }, constraints = {}) =>
  fc.uniqueArray(fc.nat(blockMs / (stepMs || 1) - 1), { maxLength: 40 }).chain((slots) => {
    const times = slots.toSorted((a, b) => a - b).map((slot) => START + slot * (stepMs || 1));
    const column = fc
      .tuple(floats(times.length, constraints), floats(times.length, constraints))
      .map(([mean, peak]) => ({ mean, peak: stepMs ? peak : mean }));
    return fc
      .uniqueArray(fc.tuple(fc.constantFrom(...signals), column), { selector: ([signal]) => signal })
      .map((columns) => ({ times, columns: new Map(columns) }));
  });

test.each(TIERS)("a block of tier $id decodes to what was encoded", (tier) => {
  fc.assert(
    fc.property(pointsIn(tier), (points) => {
      expect(decodeBlock(encodeBlock(points, tier, START), tier, START)).toEqual(points);
    }),
    seeded,
  );
});

test("cutting points anywhere and joining them changes nothing", () => {
  fc.assert(
    fc.property(pointsIn(TIERS[1]), fc.nat(TIERS[1].blockMs), (points, offset) => {
      const cut = START + offset;
      expect(concatenate([slice(points, 0, cut), slice(points, cut, Infinity)])).toEqual(points);
    }),
    seeded,
  );
});

test("the highest sample survives any number of roll-ups", () => {
  const highest = (values) => Math.max(...values.filter((value) => !Number.isNaN(value)));
  fc.assert(
    fc.property(pointsIn(TIERS[0], { min: 0, max: 2 ** 60 }), (points) => {
      const rolled = rollUp(rollUp(points, 60_000), 1_800_000);
      for (const [signal, { mean }] of points.columns) {
        expect(highest(rolled.columns.get(signal).peak)).toBe(highest(mean));
      }
    }),
    seeded,
  );
});

test("a journal row decodes to its sample, whatever the names", () => {
  const table = fc.uniqueArray(fc.string({ unit: "binary" })).chain((names) =>
    fc.record({
      names: fc.constant(names),
      metrics: fc.dictionary(fc.constantFrom(...SIGNALS), floats(names.length)),
    }),
  );
  fc.assert(
    fc.property(fc.record({ cluster: table, broker: table, topic: table, group: table }), (tables) => {
      const frame = toFrame({ time: 1, tables });
      const layout = decodeLayout(encodeLayout(frame.layout));
      expect({ time: 1, layout, tables: decodeTables(encodeTables(frame), layout) }).toEqual(frame);
    }),
    seeded,
  );
});
