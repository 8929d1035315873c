import fc from "fast-check";
import { expect, test } from "vitest";
import { Codec, isControl, readBatchHeader, splitBatches } from "@/lib/wire/records";
import { testBroker } from "../testing/test-broker";

const ROUND_MS = 15_000;

async function compacted(configs = {}) {
  const broker = await testBroker();
  const eager = { "segment.ms": 1000, "min.cleanable.dirty.ratio": 0, "delete.retention.ms": 10 * ROUND_MS };
  await broker.createTopic("table", { "cleanup.policy": "compact", ...eager, ...configs });
  /** Closes the active segment with a later record, and lets a pass run. */
  const compact = async () => {
    await broker.advanceMs(ROUND_MS);
    await broker.produce("table", [["filler", "-"]]);
    await broker.settle();
  };
  const rows = async (options) =>
    (await broker.read("table", options))
      .filter(({ key }) => key !== "filler")
      .map(({ key, value }) => [key, value]);
  return { broker, compact, rows };
}

test.each(Object.keys(Codec))(
  "each key keeps its newest value at its old offset, with codec %s",
  async (name) => {
    const { broker, compact } = await compacted();
    const longKey = "k".repeat(100);
    await broker.produce(
      "table",
      [
        ["a", "1"],
        [longKey, "1"],
        ["b", "1"],
        ["a", "2"],
        [longKey, "2"],
      ],
      { codec: Codec[name] },
    );
    await compact();
    await broker.cutPower();
    expect((await broker.read("table")).slice(0, 3)).toEqual([
      { offset: 2, key: "b", value: "1" },
      { offset: 3, key: "a", value: "2" },
      { offset: 4, key: longKey, value: "2" },
    ]);
  },
);

test("a tombstone stays for delete.retention.ms, and then goes without any new write", async () => {
  const { broker, compact, rows } = await compacted();
  await broker.produce("table", [
    ["a", "1"],
    ["a", null],
  ]);
  await compact();
  await broker.advanceMs(9 * ROUND_MS);
  expect(await rows()).toEqual([["a", null]]);
  await broker.advanceMs(2 * ROUND_MS);
  expect(await rows()).toEqual([]);
});

test("nothing aborted revives, markers are not merged, and the producer's next sequence is accepted", async () => {
  const { broker, compact, rows } = await compacted();
  const producer = await broker.producer("writer", 1);
  for (const [value, commits] of [
    ["aborted", false],
    ["kept", true],
    ["aborted too", false],
  ]) {
    await producer.produce("table", [["a", value]]);
    await producer.end(commits);
  }
  await compact();
  const headers = [...splitBatches((await broker.fetch("table", 0)).records)].map((batch) =>
    readBatchHeader(batch),
  );
  expect(headers.filter(isControl).map(({ baseOffset }) => baseOffset)).toEqual([1, 3, 5]);

  for (let round = 0; round < 14; round++) {
    await compact();
    expect(await rows({ committed: true })).toEqual([["a", "kept"]]);
  }
  expect(await rows()).toEqual([["a", "kept"]]);
  await broker.cutPower();
  expect((await producer.produce("table", [["b", "next"]])).errorCode).toBe(0);
  await producer.end(true);
  expect(await rows({ committed: true })).toEqual([
    ["a", "kept"],
    ["b", "next"],
  ]);
});

test("an open transaction's record does not replace the committed one", async () => {
  const { broker, compact, rows } = await compacted();
  await broker.produce("table", [["a", "committed"]]);
  await compact();
  const producer = await broker.producer("writer");
  await producer.produce("table", [["a", "open"]]);
  await compact();
  await producer.end(false);
  expect(await rows({ committed: true })).toEqual([["a", "committed"]]);
});

test("min.compaction.lag.ms holds compaction back, and max.compaction.lag.ms forces it on an idle topic", async () => {
  const { broker, rows } = await compacted({
    "min.compaction.lag.ms": 2 * ROUND_MS,
    "max.compaction.lag.ms": 4 * ROUND_MS,
  });
  await broker.produce("table", [
    ["a", "1"],
    ["a", "2"],
  ]);
  await broker.advanceMs(ROUND_MS);
  expect(await rows()).toHaveLength(2);
  await broker.advanceMs(4 * ROUND_MS);
  expect(await rows()).toEqual([["a", "2"]]);
});

test("compact,delete also drops a key's only value once it is too old", async () => {
  const { broker, rows } = await compacted({ "cleanup.policy": "compact,delete", "retention.ms": 600_000 });
  await broker.produce("table", [["a", "1"]]);
  await broker.advanceMs(900_001);
  expect(await rows()).toEqual([]);
});

test("whatever is written, compacted and restarted, a reader ends with the same table in few files", async () => {
  const write = fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), fc.option(fc.string())), {
    minLength: 1,
    maxLength: 4,
  });
  const steps = fc.array(
    fc.oneof(write, write, fc.constantFrom("compact", "compact", "restart", "cutPower")),
    { maxLength: 25 },
  );
  const tableOf = (rows) => [...new Map(rows)].filter(([, value]) => value !== null).sort();
  const check = async (story) => {
    const { broker, compact, rows } = await compacted({ "delete.retention.ms": ROUND_MS });
    for (const step of story) {
      if (Array.isArray(step)) await broker.produce("table", step);
      else await (step === "compact" ? compact() : broker[step]());
    }
    await compact();
    expect(tableOf(await rows())).toEqual(tableOf(story.filter(Array.isArray).flat()));
    expect(broker.disk.paths(/table-0.*\.log$/).length).toBeLessThanOrEqual(2);
  };
  await fc.assert(fc.asyncProperty(steps, check), { seed: 1, numRuns: 30 });
});
