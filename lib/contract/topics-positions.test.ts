import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDatetime, parseDuration, parsePartitions } from "./topics-positions";

test("a time written in any zone is the same moment", () => {
  const property = fc.property(
    fc.integer({ min: 0, max: 4e12 }),
    fc.integer({ min: -720, max: 840 }),
    (time, minutes) => {
      const zone =
        (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
      expect(parseDatetime(new Date(time + minutes * 60_000).toISOString().replace("Z", zone))).toBe(time);
    },
  );
  fc.assert(property, { seed: 8 });
});

test("a time without a zone is in UTC, and one that does not exist or has two readings is refused", () => {
  expect(parseDatetime("2027-01-31 09:00")).toBe(Date.UTC(2027, 0, 31, 9));
  for (const text of ["2027-02-30T09:00", "2027-01-31T25:00", "01/02/2027 09:00", "2027-01-31", ""]) {
    expect(parseDatetime(text), text).toBeUndefined();
  }
});

test("a duration needs its unit, and P1M is not a minute", () => {
  expect(["PT1H30M", "pt90m", "1h 30min", "PT5400S"].map(parseDuration)).toEqual(Array(4).fill(5_400_000));
  expect(parseDuration("P1DT0.5S")).toBe(86_400_500);
  for (const text of ["90", "-1h", "P1M", "PT", ""]) expect(parseDuration(text), text).toBeUndefined();
});

test("partitions are numbers with commas", () => {
  expect(parsePartitions(" 0, 2,15")).toEqual([0, 2, 15]);
  for (const text of ["", "0,", "-1", "0-3", "1.5"]) expect(parsePartitions(text), text).toBeUndefined();
});
