import fc from "fast-check";
import { expect, test } from "vitest";
import { buildBatch, buildMarker, Codec, hasValidCrc, readMarker, readRecords, splitBatches } from ".";

const bytes = fc.option(fc.uint8Array({ maxLength: 300 }).map((values) => Buffer.from(values)));
const record = fc.record({
  timestamp: fc.integer({ min: -1, max: 2 ** 45 }),
  key: bytes,
  value: bytes,
  headers: fc.array(fc.record({ key: fc.string({ unit: "grapheme" }), value: bytes }), { maxLength: 2 }),
});

test.each(Object.entries(Codec))(
  "records survive a batch with codec %s, null and empty apart",
  (_name, codec) => {
    const check = (records) => {
      const batch = buildBatch(records, { codec });
      expect(hasValidCrc(batch)).toBe(true);
      expect(readRecords(batch)).toEqual(
        records.map((input, index) => ({ ...input, offset: BigInt(index) })),
      );
    };
    fc.assert(fc.property(fc.array(record, { minLength: 1 }), check), { seed: 1, numRuns: 50 });
  },
);

test.each(Object.entries(Codec))("codec %s gives back far more than it was given", (_name, codec) => {
  const value = Buffer.alloc(3_000_000, "osprey");
  expect(readRecords(buildBatch([{ timestamp: 0, value }], { codec }))[0].value.equals(value)).toBe(true);
});

test("a cut-off last batch is left out, and a marker tells its outcome", () => {
  const marker = buildMarker(
    { producerId: 2n ** 60n, producerEpoch: 3, committed: true, coordinatorEpoch: 9 },
    0,
  );
  const batches = [...splitBatches(Buffer.concat([marker, marker.subarray(0, -1)]))];
  expect(batches.map(readMarker)).toEqual([{ committed: true, coordinatorEpoch: 9 }]);
});
