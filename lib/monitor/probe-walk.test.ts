import fc from "fast-check";
import { expect, test } from "vitest";
import { buildBatch, buildMarker } from "@/lib/wire/records";
import { walkToData } from "./probe-walk";

const event = fc.record({
  producer: fc.integer({ min: 0, max: 2 }),
  kind: fc.constantFrom("write", "write", "abort", "abort", "commit"),
});

/** Producer 0 writes outside transactions. Gives each offset's batch, and whether a committed reader sees it. */
function writeLog(events) {
  const entries = [];
  const aborted = [];
  const open = new Map();
  const closing = [1, 2].map((producer) => ({ producer, kind: "abort" }));
  for (const { producer, kind } of [...events, ...closing]) {
    const identity = { producerId: BigInt(producer), producerEpoch: 0 };
    const offset = entries.length;
    if (kind === "write") {
      const batch = buildBatch([{ timestamp: 1_000 + offset, value: null }], {
        ...identity,
        transactional: producer > 0,
      });
      entries.push({ batch, visible: producer === 0 });
      if (producer > 0) open.set(producer, [...(open.get(producer) ?? []), offset]);
    } else if (open.has(producer)) {
      const written = open.get(producer);
      if (kind === "commit") for (const each of written) entries[each].visible = true;
      else aborted.push({ ...identity, firstOffset: BigInt(written[0]), markerOffset: offset });
      entries.push({
        batch: buildMarker({ ...identity, committed: kind === "commit", coordinatorEpoch: 0 }, 0),
      });
      open.delete(producer);
    }
    entries[offset]?.batch.writeBigInt64BE(BigInt(offset));
  }
  return { entries, aborted };
}

test("the walk stops at the first record that a read_committed consumer would get", () => {
  fc.assert(
    fc.property(fc.array(event, { maxLength: 30, size: "max" }), fc.nat(), (events, choice) => {
      const { entries, aborted } = writeLog(events);
      const from = choice % (entries.length + 1);
      const records = Buffer.concat(entries.slice(from).map(({ batch }) => batch));
      const abortedTransactions = aborted.filter(({ markerOffset }) => markerOffset >= from);
      const first = entries.findIndex(({ visible }, offset) => visible && offset >= from);
      expect(walkToData({ records, abortedTransactions }, from)).toEqual(
        first < 0
          ? { next: entries.length, found: false, timestamp: -1 }
          : { next: first, found: true, timestamp: 1_000 + first },
      );
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("a commit inside a batch is at data, and a cut-off batch tells nothing", () => {
  const records = buildBatch([5, 6, 7].map((timestamp) => ({ timestamp, value: null })));
  expect(walkToData({ records, abortedTransactions: null }, 2)).toEqual({
    next: 2,
    found: true,
    timestamp: 5,
  });
  expect(walkToData({ records: records.subarray(0, -1), abortedTransactions: null }, 2).found).toBe(false);
});
