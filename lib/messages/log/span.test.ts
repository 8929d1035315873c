import fc from "fast-check";
import { expect, test } from "vitest";
import { buildBatch } from "@/lib/wire/records";
import { Span } from "./span";

/** Batches of `count` records of `size` bytes, with `gap` offsets missing before each. */
function logOf(shapes) {
  let end = 0;
  return shapes.map(({ gap, count, size }) => {
    const base = end + gap;
    end = base + count;
    const bytes = buildBatch(Array(count).fill({ timestamp: 0, value: Buffer.alloc(size) }));
    bytes.writeBigInt64BE(BigInt(base));
    return { base, end, bytes };
  });
}

/** As Kafka answers: the first batch whole, and the rest up to the limit, even if that cuts one. */
function answer(log, { fetchOffset, maxBytes }) {
  const batches = log.filter(({ end }) => end > fetchOffset).map(({ bytes }) => bytes);
  return {
    records: Buffer.concat(batches).subarray(0, Math.max(maxBytes, batches[0].length)),
    abortedTransactions: null,
  };
}

const offsetsIn = (base, end, range) =>
  Array.from({ length: end - base }, (_, index) => base + index).filter(
    (at) => at >= range.start && at < range.end,
  );

test("either way, a span gives each offset once, in few fetches, however sparse the log and large the batches", () => {
  const shape = fc.record({
    gap: fc.constantFrom(0, 0, 3, 1e9),
    count: fc.integer({ min: 1, max: 90 }),
    size: fc.constantFrom(1, 1, 500, 15_000),
  });
  fc.assert(
    fc.property(
      fc.array(shape, { minLength: 1, maxLength: 8 }),
      fc.nat(40),
      fc.nat(40),
      fc.boolean(),
      (shapes, start, short, backward) => {
        const log = logOf(shapes);
        const range = { start, end: log.at(-1).end - short };
        const span = new Span(0, range.start, range.end, backward);
        const chunks = [];
        while (!span.isRead && chunks.length < 1000) chunks.push(span.take(answer(log, span)));

        const read = (backward ? chunks.toReversed() : chunks).flatMap((chunk) =>
          chunk.batches.flatMap(({ header }) => offsetsIn(header.baseOffset, header.lastOffset + 1, chunk)),
        );
        expect(read).toEqual(log.flatMap(({ base, end }) => offsetsIn(base, end, range)));
        expect(chunks.length).toBeLessThanOrEqual(20 * log.length);
      },
    ),
    { seed: 4, numRuns: 200 },
  );
});

test.each([
  [70, "checksum"],
  [16, "before Kafka 0.11"],
])("a change to byte %i is reported, not skipped", (position, words) => {
  const log = logOf([{ gap: 0, count: 2, size: 20 }]);
  log[0].bytes[position] ^= 3;
  const span = new Span(0, 0, 2, false);
  expect(() => span.take(answer(log, span))).toThrow(words);
});
