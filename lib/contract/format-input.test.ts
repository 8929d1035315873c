import fc from "fast-check";
import { expect, test } from "vitest";
import { formatExact } from "./format";
import { formatInput, parseInput } from "./format-input";

test.each([
  ["7d", "duration", 604_800_000n],
  [" 7 Days ", "duration", 604_800_000n],
  ["７ｄ", "duration", 604_800_000n],
  ["7天", "duration", 604_800_000n],
  ["1小时30分钟", "duration", 5_400_000n],
  ["1h 30m", "duration", 5_400_000n],
  ["1h30min", "duration", 5_400_000n],
  ["1.5h", "duration", 5_400_000n],
  ["604,800,000", "duration", 604_800_000n],
  ["604_800_000 ms", "duration", 604_800_000n],
  ["-1", "duration", -1n],
  ["−1", "bytes", -1n],
  ["1 GiB", "bytes", 1_073_741_824n],
  ["1gb", "bytes", 1_000_000_000n],
  ["0.1 GiB", "bytes", 107_374_182n],
  ["9223372036854775807", "count", 9_223_372_036_854_775_807n],
])("%j as %s", (text, quantity, value) => {
  expect(parseInput(text, quantity)).toEqual({ value });
});

test.each([
  ["", "duration", "not-a-number"],
  ["soon", "duration", "not-a-number"],
  ["1h 30", "duration", "not-a-number"],
  ["1 000", "count", "not-a-number"],
  ["1e9", "bytes", "unknown-unit"],
  ["3 months", "duration", "unknown-unit"],
  ["1 GiB", "duration", "unknown-unit"],
  ["3个月", "duration", "unknown-unit"],
  ["1G", "bytes", "unknown-unit"],
  ["1,5 GiB", "bytes", "unclear-comma"],
  ["1,500 GiB", "bytes", "unclear-comma"],
  ["10,00", "count", "unclear-comma"],
  ["1.000", "count", "not-whole"],
  ["0.0001 s", "duration", "not-whole"],
  ["9223372036854775808", "count", "too-large"],
  ["8 EiB", "bytes", "too-large"],
])("%j as %s is refused: %s", (text, quantity, problem) => {
  expect(parseInput(text, quantity)).toEqual({ problem });
});

const quantities = fc.constantFrom("duration", "bytes", "count");

test("what a field shows, and an exact value copied from a page, parse back unchanged", () => {
  const round = fc
    .tuple(fc.bigInt({ min: 0n, max: 5000n }), fc.constantFrom(1000n, 60_000n, 86_400_000n, 1024n, 2n ** 40n))
    .map(([amount, size]) => amount * size);
  const values = fc.oneof(round, fc.bigInt({ min: -2n, max: 2n ** 63n - 1n }));
  fc.assert(
    fc.property(values, quantities, (value, quantity) => {
      expect(parseInput(formatInput(value, quantity), quantity)).toEqual({ value });
      expect(parseInput(formatExact(value), quantity)).toEqual({ value });
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("any text gives a 64-bit value or a problem", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0019.,_- dhmsgib") });
  fc.assert(
    fc.property(text, quantities, (input, quantity) => {
      const { value, problem } = parseInput(input, quantity);
      expect(problem !== undefined || BigInt.asIntN(64, value) === value).toBe(true);
    }),
    { seed: 4, numRuns: 2000 },
  );
});
