import { expect, test } from "vitest";
import { Analyst } from "./analyst";
import { causesOf } from "./causes";
import { historySample } from "./history-sample";
import { ScriptedCluster, ScriptedPartition, steadyCluster } from "./testing/scripted-cluster";

const causes = (cluster) => causesOf(cluster.snapshot, cluster.group);

test("rates are the growth of end offsets, log sizes and commits", async () => {
  const { snapshot } = await steadyCluster({ partitions: 2 });
  expect(snapshot.topics.get("events")).toMatchObject({ messagesIn: 200, bytesIn: 20_000, consumed: 200 });
  expect(snapshot.brokers).toMatchObject([
    { leaders: 2, replicas: 2, messagesIn: 200 },
    { leaders: 0, replicas: 2 },
  ]);
});

test.each([
  ["sleeps", 3_600_000, 360_000],
  ["has its clock set forward", 3_600_000, 0],
  ["has its clock set back", -3_600_000, 0],
])("a machine that %s leaves a gap, with no spike and no false status", async (_, jumpMs, records) => {
  const cluster = await steadyCluster();
  cluster.clockOffsetMs += jumpMs;
  cluster.log.produce(records, cluster.at);
  const after = await cluster.sample();
  expect(cluster.snapshot.totals).toMatchObject({ messagesIn: Number.NaN, consumed: Number.NaN });
  expect(after.provenLagSeconds).toBeLessThan(5);
  expect(["unknown", "keeping-up", "caught-up"]).toContain(after.status);
  expect((await cluster.sample()).status).toBe("keeping-up");
  expect(cluster.snapshot.totals).toMatchObject({ messagesIn: 100, consumed: 100 });
});

test("an outage neither makes a stall nor ends one", async () => {
  const cluster = await steadyCluster();
  cluster.log.consumeRate = 0;
  cluster.pass(600_000);
  expect(await cluster.statuses(4)).toEqual(["keeping-up", "keeping-up", "keeping-up", "stalled"]);
  cluster.pass(600_000);
  expect(await cluster.statuses(1)).toEqual(["stalled"]);
});

test("re-reads between samples are no steps of a trend", async () => {
  const cluster = await steadyCluster({ commitEveryMs: 5_000 });
  for (let reread = 0; reread < 20; reread++) {
    cluster.pass(100);
    expect((await cluster.digest(false)).status).toBe(reread === 0 ? "caught-up" : "keeping-up");
    expect(cluster.snapshot.totals.messagesIn).toBe(100);
  }
});

test.each([10, 1_000_000])("a topic made again with %d records has no rate at first", async (records) => {
  const cluster = await steadyCluster();
  cluster.topicId = "second";
  cluster.partitions = [Object.assign(new ScriptedPartition(), { consumeRate: 0 })];
  cluster.partitions[0].produce(records, cluster.at + 1);
  const figures = await cluster.sample();
  expect(cluster.snapshot.topics.get("events")).toMatchObject({
    messagesIn: Number.NaN,
    consumed: Number.NaN,
  });
  expect(figures).toMatchObject({ lagSecondsBasis: "sampled", reason: { code: "measuring" } });
  expect(figures.lagSeconds).toBeLessThanOrEqual(5);
});

test("time lag goes on from the stored end offsets after a restart", async () => {
  const cluster = await steadyCluster();
  cluster.answersProbes = false;
  cluster.log.consumeRate = 0;
  await cluster.samples(100);
  const stored = await cluster.analyst.store();
  cluster.pass(60_000);
  cluster.analyst = new Analyst("cluster");
  cluster.analyst.restore(stored, { at: cluster.at, time: cluster.at + cluster.clockOffsetMs });
  const { lagSeconds, trueLagSeconds, lagSecondsBasis } = await cluster.sample();
  expect(lagSecondsBasis).toBe("sampled");
  expect(lagSeconds).toBeCloseTo(trueLagSeconds, -1);
});

test("a commit beyond 2^53 keeps every digit", async () => {
  const cluster = new ScriptedCluster();
  Object.assign(cluster.log, { consumeRate: 0, committed: 9_007_199_254_740_995n }).produce(2, 0);
  expect(await cluster.sample()).toMatchObject({
    lag: 0n,
    offsetLag: -9_007_199_254_740_993n,
    reason: { code: "ahead-of-log", records: "9007199254740993" },
  });
});

test("a silent coordinator's group is unknown and a gap, while an expired one is gone", async () => {
  const cluster = await steadyCluster();
  cluster.coordinator = "unreachable";
  expect(await cluster.sample()).toMatchObject({ status: "unknown", lag: null, incomplete: true });
  expect(cluster.group.subscriptions).toHaveLength(1);
  const { tables } = historySample("local", cluster.snapshot);
  for (const kind of ["group", "topic", "cluster"]) expect(tables[kind].metrics.lag).toEqual([Number.NaN]);
  cluster.coordinator = "listed";
  expect(await cluster.sample()).toMatchObject({ status: "keeping-up", incomplete: false });
  expect(cluster.snapshot.marks).toEqual([]);
  cluster.assignments = null;
  expect(await cluster.sample()).toBeUndefined();
});

test("leader changes are marked once, and an offline partition leaves the sums incomplete", async () => {
  const cluster = await steadyCluster({ partitions: 3 });
  cluster.partitions[1].leader = 1;
  cluster.partitions[2].leader = -1;
  expect(await cluster.sample()).toMatchObject({
    incomplete: true,
    reason: { code: "unavailable", partitions: 1 },
  });
  expect(cluster.snapshot.marks).toMatchObject([
    { type: "leader-change", name: "events", detail: "#1: 0 → 1, #2: 0 → –" },
  ]);
  expect(cluster.snapshot.topics.get("events")).toMatchObject({
    offlinePartitions: 1,
    messages: null,
    size: null,
    lag: null,
  });
  const { tables } = historySample("local", cluster.snapshot);
  for (const kind of ["group", "topic", "cluster"])
    expect(tables[kind].metrics.messagesIn).toEqual([Number.NaN]);
  await cluster.sample();
  expect(cluster.snapshot.marks).toEqual([]);
});

test("a rebalance is marked once, whether or not a sample catches it under way", async () => {
  const cluster = await steadyCluster({ partitions: 2 });
  const marked = [];
  for (const [state, assignments] of [
    ["PreparingRebalance", [[], []]],
    ["CompletingRebalance", [[], []]],
    ["Stable", [[0], [1]]],
    ["Stable", [[0], [1]]],
    ["Stable", [[1], [0]]],
    ["Stable", [[0, 1]]],
    ["Stable", [[0], [1]]],
  ]) {
    expect(causes(cluster)).toEqual([]);
    Object.assign(cluster, { state, assignments });
    await cluster.sample();
    marked.push(cluster.snapshot.marks.length);
  }
  expect(marked).toEqual([1, 0, 0, 0, 1, 1, 1]);
  expect(causes(cluster)).toEqual([{ code: "rebalancing", count: 4, seconds: 600 }]);
});

test("a rewind of several partitions is marked once", async () => {
  const cluster = await steadyCluster({ partitions: 2, consumeRate: 200 });
  for (const partition of cluster.partitions) partition.seek(0);
  await cluster.digest(false);
  await cluster.sample();
  expect(cluster.snapshot.marks).toMatchObject([{ type: "offset-reset", name: "readers", detail: "events" }]);
  await cluster.sample();
  expect(cluster.snapshot.marks).toEqual([]);
});

test("a stuck partition and a stuck member are named with their hosts, but not when all stand still", async () => {
  const cluster = await steadyCluster({ partitions: 4 });
  cluster.assignments = [
    [0, 1],
    [2, 3],
  ];
  cluster.partitions[2].consumeRate = 0;
  await cluster.samples(3);
  const offset = String(cluster.partitions[2].committed);
  expect(causes(cluster)).toEqual([
    { code: "stuck-partition", topic: "events", partition: 2, offset, clientId: "client-1", host: "host-1" },
  ]);
  cluster.partitions[3].consumeRate = 0;
  await cluster.samples(3);
  expect(causes(cluster)).toEqual([
    { code: "stuck-member", partitions: 2, clientId: "client-1", host: "host-1" },
  ]);
  for (const partition of cluster.partitions) partition.consumeRate = 0;
  await cluster.samples(3);
  expect(causes(cluster)).toEqual([]);
});

test("a hot partition, idle members and an open transaction are named", async () => {
  const cluster = await steadyCluster({ partitions: 3, consumeRate: 200 });
  cluster.assignments = [[0], [1], [2], []];
  cluster.partitions[1].produceRate = 800;
  cluster.partitions[2].lastStable = cluster.partitions[2].arrivals.length;
  await cluster.samples(5);
  expect(causes(cluster)).toEqual([
    {
      code: "open-transaction",
      topic: "events",
      partition: 2,
      offset: String(cluster.partitions[2].lastStable),
    },
    { code: "hot-partition", topic: "events", partition: 1, share: 0.8 },
    { code: "idle-members", members: 4, partitions: 3, idle: 1 },
  ]);
});
