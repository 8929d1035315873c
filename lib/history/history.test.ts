import { expect, test, vi } from "vitest";
import { toCsv } from "./csv";
import { DAY, HOUR, MIDNIGHT, MINUTE, startHistory, testOptions } from "./testing/harness";

const seconds = (elapsedMs) => ({ a: elapsedMs / 1000 });
const steps = (count, size, first = 0) => Array.from({ length: count }, (_, index) => first + index * size);
const rows = (options, table) => options.database.run((db) => db[table].count());

test("every sample comes back once, across folds and a crash", async () => {
  const options = await testOptions();
  await startHistory(options).run(7 * MINUTE, seconds);

  const restarted = startHistory(options);
  await restarted.run(5 * MINUTE, seconds);

  const { stepMs, times, metrics } = await restarted.chart("a", 15 * MINUTE);
  expect(stepMs).toBe(0);
  expect(times).toEqual(steps(144, 5000, MIDNIGHT));
  expect(metrics).toEqual({ lag: { mean: steps(144, 5), peak: steps(144, 5) } });
  expect(await rows(options, "historyBlock")).toBe(2);
  expect(await rows(options, "historyJournal")).toBe(84);
});

test("a cluster that is down since the restart still shows its history", async () => {
  const options = await testOptions();
  await startHistory(options).run(MINUTE, seconds);

  expect((await startHistory(options).chart("a", HOUR)).metrics.lag.mean).toEqual(steps(12, 5));
});

test("roll-ups keep the mean and the peak, and history ends at the retention", async () => {
  const options = { ...(await testOptions(10 * MINUTE)), retentionMs: 3 * DAY };
  const { run, chart } = startHistory(options);
  await run(2 * HOUR, (elapsed) => ({ a: elapsed === 40 * MINUTE ? 9010 : 10 }));
  vi.setSystemTime(MIDNIGHT + 2 * DAY);
  await run(HOUR, () => ({ a: 1 }));

  const week = await chart("a", 7 * DAY);
  expect(week.stepMs).toBe(30 * MINUTE);
  expect(week.metrics.lag).toEqual({
    mean: [10, 3010, 10, 10, null, 1, 1],
    peak: [10, 9010, 10, 10, null, 1, 1],
  });

  vi.setSystemTime(MIDNIGHT + 6 * DAY + HOUR);
  await run(10 * MINUTE, () => ({ a: 2 }));
  expect((await chart("a", 30 * DAY)).metrics.lag.mean).toEqual([2]);
  expect(await rows(options, "historyBlock")).toBe(0);
});

test("names that differ only in case, spaces or emoji keep their own series", async () => {
  const names = [
    "Orders",
    "orders",
    "orders ",
    "a/b",
    "a%2Fb",
    "a#b",
    "订单 组",
    "🙂",
    "🙃",
    "x".repeat(5000),
  ];
  const { run, chart } = startHistory(await testOptions(MINUTE));
  await run(11 * MINUTE, () => Object.fromEntries(names.map((name, index) => [name, index])));

  for (const [index, name] of names.entries()) {
    expect((await chart(name, HOUR)).metrics.lag.mean).toEqual(Array(11).fill(index));
  }
});

test("a sleep of the machine is a gap, as is the time when a group did not exist", async () => {
  const { run, chart } = startHistory(await testOptions());
  await run(20_000, (elapsed) => (elapsed === 10_000 ? {} : { a: 1 }));
  vi.setSystemTime(Date.now() + 20 * MINUTE);
  await run(10_000, () => ({ a: 2 }));

  const series = await chart("a", HOUR);
  expect(series.metrics.lag.mean).toEqual([1, 1, null, 1, null, 2, 2]);
  expect(toCsv(series).split("\n").slice(0, 4)).toEqual([
    "time,lag,lag_peak",
    "2030-01-10T00:00:00.000Z,1,1",
    "2030-01-10T00:00:05.000Z,1,1",
    "2030-01-10T00:00:10.000Z,,",
  ]);
});

test("a clock that is set back for a while, even by years, erases nothing that was folded", async () => {
  const { run, chart } = startHistory(await testOptions(MINUTE));
  await run(11 * MINUTE, () => ({ a: 1 }));
  vi.setSystemTime(DAY);
  await run(2 * MINUTE, () => ({ a: 7 }));
  expect((await chart("a", HOUR)).metrics.lag.mean).toEqual([7, 7]);

  vi.setSystemTime(MIDNIGHT + 20 * MINUTE);
  await run(2 * MINUTE, () => ({ a: 2 }));
  expect((await chart("a", HOUR)).metrics.lag.mean).toEqual([...Array(10).fill(1), null, 2, 2]);
});

test("another cluster id behind the same name starts a new history", async () => {
  const { run, chart } = startHistory(await testOptions(MINUTE));
  await run(6 * MINUTE, () => ({ a: 1 }));
  await run(2 * MINUTE, () => ({ a: 2 }), { clusterId: "two" });

  expect((await chart("a", HOUR)).metrics.lag.mean).toEqual([2, 2]);
});

test("while the database is down charts say so, and afterwards nothing is missing", async () => {
  const options = await testOptions(MINUTE);
  const { run, chart, history } = startHistory(options);
  await run(2 * MINUTE, seconds);

  options.database.available = false;
  const mark = { time: Date.now(), type: "config-edit", kind: "group", name: "a", detail: "" };
  history.mark("main", mark);
  await run(20 * MINUTE, seconds);
  expect(await chart("a", 5 * MINUTE)).toMatchObject({ partial: true, times: { length: 5 } });

  options.database.available = true;
  await run(MINUTE, seconds);
  const after = await startHistory(options).chart("a", HOUR);
  expect(after).toMatchObject({ partial: false, marks: [mark], metrics: { lag: { mean: steps(23, 60) } } });
});

test("of two instances one stores each sample and mark, and the other takes over without a gap", async () => {
  const options = await testOptions(MINUTE);
  let leader = 0;
  const both = [0, 1].map((id) =>
    startHistory({ ...options, holder: () => (leader === id ? "us" : "another") }),
  );
  for (let minute = 0; minute < 18; minute++) {
    if (minute === 8) leader = 1;
    const time = MIDNIGHT + minute * MINUTE;
    const marks = [{ time, type: "rebalance", kind: "group", name: "a", detail: "" }];
    for (const { run } of both) {
      vi.setSystemTime(time);
      await run(MINUTE, seconds, { marks });
    }
  }

  for (const { chart } of [...both, startHistory(options)]) {
    expect(await chart("a", HOUR)).toMatchObject({
      metrics: { lag: { mean: steps(18, 60) } },
      marks: { length: 18 },
    });
  }
  expect((await both[0].chart("b", HOUR)).marks).toEqual([]);
});

test("a sparkline has the last five minutes in at most 30 points", async () => {
  const { run, history } = startHistory(await testOptions());
  await run(6 * MINUTE, seconds);

  expect(history.trend("main", "group", "a", "lag")).toEqual(steps(30, 10, 62.5));
  expect(history.trend("main", "group", "absent", "lag")).toEqual(Array(30).fill(null));
});

test("the monitor's state survives a restart, for its own cluster id only", async () => {
  const options = await testOptions();
  await startHistory(options).history.monitorState("main").save("one", Uint8Array.of(1, 2));

  const state = startHistory(options).history.monitorState("main");
  expect([...(await state.load("one"))]).toEqual([1, 2]);
  expect(await state.load("two")).toBeNull();
});
