import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBytes, formatCount, formatDuration, formatExact, formatSeconds } from "./format";

test.each([
  [formatCount, 0, "0"],
  [formatCount, 0.0123, "0.012"],
  [formatCount, 12.34, "12.3"],
  [formatCount, "9999", "9,999"],
  [formatCount, "-4998", "-4,998"],
  [formatCount, 12_345, "12.3 k"],
  [formatCount, 999_999, "1 M"],
  [formatCount, "9223372036854775807", "9.2 E"],
  [formatBytes, 0, "0 B"],
  [formatBytes, 1023, "1023 B"],
  [formatBytes, 1_048_575, "1 MiB"],
  [formatBytes, "3650722202", "3.4 GiB"],
  [formatDuration, 0, "0 s"],
  [formatDuration, 250, "250 ms"],
  [formatDuration, 59_999, "1 min"],
  [formatSeconds, 240, "4 min"],
  [formatSeconds, 36 * 3600, "1.5 d"],
])("short form %#", (format, value, text) => {
  expect(format(value)).toBe(text);
});

test("the exact form keeps every digit of a 64-bit value", () => {
  expect(formatExact("9007199254740993")).toBe("9,007,199,254,740,993");
  fc.assert(
    fc.property(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }), (value) => {
      expect(formatExact(String(value)).replaceAll(",", "")).toBe(String(value));
    }),
    { seed: 1 },
  );
});

test("a short count is within 5% of its value", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9999 }), fc.integer({ min: 0, max: 15 }), (digits, zeros) => {
      const value = digits * 10 ** zeros;
      const [amount, symbol = " "] = formatCount(value).replace(",", "").split(" ");
      const read = Number(amount) * 1000 ** " kMGTPE".indexOf(symbol);
      expect(Math.abs(read / value - 1)).toBeLessThanOrEqual(0.05);
    }),
    { seed: 2 },
  );
});
