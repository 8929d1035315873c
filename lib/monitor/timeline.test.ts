import fc from "fast-check";
import { expect, test } from "vitest";
import { Timeline } from "./timeline";
import { decodeTimelines } from "./timeline-format";

const INTERVAL_MS = 5_000;

test("thinning keeps every arrival inside its stated bounds, and the table small", () => {
  const growth = fc.oneof(
    fc.constant(0),
    fc.integer({ min: 1, max: 20 }),
    fc.integer({ min: 1, max: 50_000 }),
  );
  fc.assert(
    fc.property(fc.array(growth, { minLength: 1, maxLength: 1_500, size: "max" }), (steps) => {
      const timeline = new Timeline();
      const ends = [0];
      timeline.append(0, 0, true);
      for (const step of steps) {
        ends.push(ends.at(-1) + step);
        timeline.append((ends.length - 1) * INTERVAL_MS, ends.at(-1), false);
      }
      expect(timeline.thinned(0).length / 3).toBeLessThanOrEqual(96);

      const wrong = steps.filter((step, index) => {
        if (step === 0) return false;
        const { at, earliest, latest } = timeline.arrival(ends[index]);
        const [from, to] = [index * INTERVAL_MS, (index + 1) * INTERVAL_MS];
        const ageMs = steps.length * INTERVAL_MS - from;
        return earliest > to || latest < from || Math.abs(at - from) > INTERVAL_MS + 0.15 * ageMs;
      });
      expect(wrong).toEqual([]);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test("a record that came during a gap may have come at any time in it", () => {
  const timeline = new Timeline();
  timeline.append(0, 10, true);
  timeline.append(3_600_000, 20, true);
  expect(timeline.arrival(15)).toMatchObject({ earliest: 0, latest: 3_600_000 });
  expect(timeline.arrival(5)).toMatchObject({ earliest: -Infinity, latest: 0 });
});

test("a truncated log starts a new table", () => {
  const timeline = new Timeline([0, 0, 0, 5_000, 100, 0]);
  timeline.append(10_000, 40, false);
  expect(timeline.arrival(20)).toMatchObject({ earliest: -Infinity, latest: 10_000 });
});

test("version 0 of the stored table opens", () => {
  const fields = ["0000", "4000000000000000", "00000001", "000174", "000169", "00000001", "00000003"];
  const point = ["3ff0000000000000", "4024000000000000", "0000000000000000"];
  expect(decodeTimelines(Buffer.from([...fields, ...point].join(""), "hex"))).toEqual({
    savedAt: 2,
    topics: [{ name: "t", id: "i", partitions: [[1, 10, 0]] }],
  });
});
