import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_PAGE_CHARACTERS, Merge } from "./merge";

/** Offers the partitions in small pieces, in turns, as a scan does. */
function readPage(logs, origins, backward, limit, piece) {
  const closed = new Set();
  const merge = new Merge(new Map(origins), backward, limit, (partition) => closed.add(partition));
  const left = logs.map((log, partition) =>
    backward ? log.slice(0, origins.get(partition)).reverse() : log.slice(origins.get(partition)),
  );
  while (left.some((log, partition) => log.length > 0 && !closed.has(partition))) {
    left.forEach((log, partition) => {
      const messages = log.splice(0, piece);
      const last = messages.at(-1);
      const candidates = messages.map((item) => ({ ...item, item }));
      if (last) merge.offer(partition, candidates, last.offset + Number(!backward), last.timestamp);
    });
  }
  return { items: merge.take(), positions: merge.positions };
}

test("pages hold every message once and in its partition's order, and by time where the partitions are", () => {
  const times = fc.array(fc.array(fc.integer({ min: -1, max: 12 }), { maxLength: 15 }), {
    minLength: 1,
    maxLength: 4,
  });
  const small = fc.integer({ min: 1, max: 7 });
  fc.assert(
    fc.property(
      times,
      fc.boolean(),
      fc.boolean(),
      small,
      small,
      fc.constantFrom(0, MAX_PAGE_CHARACTERS / 4),
      (stamps, inOrder, backward, limit, piece, weight) => {
        const logs = stamps.map((log, partition) =>
          (inOrder ? log.toSorted((a, b) => a - b) : log).map((timestamp, offset) => ({
            partition,
            offset,
            timestamp,
            characters: weight * (offset % 3),
          })),
        );
        const read = [];
        let positions = new Map(logs.map((log, partition) => [partition, backward ? log.length : 0]));
        while (read.length < logs.flat().length) {
          const page = readPage(logs, positions, backward, limit, piece);
          const sum = (items) => items.reduce((total, { characters }) => total + characters, 0);
          expect(sum(page.items.slice(0, -1))).toBeLessThan(MAX_PAGE_CHARACTERS);
          if (weight === 0)
            expect(page.items).toHaveLength(Math.min(limit, logs.flat().length - read.length));
          expect(page.items.length).toBeGreaterThan(0);
          read.push(...page.items);
          positions = page.positions;
        }
        if (backward) read.reverse();
        expect(logs.map((_, partition) => read.filter((message) => message.partition === partition))).toEqual(
          logs,
        );
        if (inOrder) expect(read).toEqual(read.toSorted((a, b) => a.timestamp - b.timestamp));
      },
    ),
    { seed: 5, numRuns: 500 },
  );
});
