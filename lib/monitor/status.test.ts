import fc from "fast-check";
import { expect, test } from "vitest";
import { INTERVAL_MS, ScriptedCluster, steadyCluster } from "./testing/scripted-cluster";

const HEALTHY = ["caught-up", "keeping-up"];
const seeded = { seed: 5, numRuns: 40 };

function expectOnly(samples, statuses) {
  expect(samples.map(({ status }) => status).filter((status) => !statuses.includes(status))).toEqual([]);
}

function expectTrueTimeLag(samples) {
  for (const { lagSeconds, provenLagSeconds, trueLagSeconds, lagSecondsBasis } of samples) {
    expect(lagSecondsBasis).toBe("sampled");
    expect(Math.abs(lagSeconds - trueLagSeconds)).toBeLessThanOrEqual(INTERVAL_MS / 1000);
    expect(provenLagSeconds).toBeLessThanOrEqual(trueLagSeconds + INTERVAL_MS / 1000);
  }
}

/** The third sample after a change has the status, and so have the next ones. */
async function expectWithinThree(cluster, status, further = 5) {
  const samples = await cluster.samples(3 + further);
  expectOnly(samples.slice(2), [status].flat());
  expectTrueTimeLag(samples);
  return samples;
}

test("steady traffic is healthy at any rate and any commit interval up to a minute", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 300 }),
      fc.integer({ min: 1, max: 600 }),
      async (rate, tenths) => {
        const cluster = new ScriptedCluster();
        await cluster.digest(true);
        Object.assign(cluster.log, { produceRate: rate, commitEveryMs: tenths * 100 });
        const samples = await cluster.samples(80);
        expectOnly(samples, HEALTHY);
        expectTrueTimeLag(samples);
      },
    ),
    seeded,
  ));

test("rare records under rare commits raise no false stall", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 15, maxLength: 15 }),
      async (pauses) => {
        const cluster = new ScriptedCluster();
        cluster.log.commitEveryMs = 60_000;
        await cluster.digest(true);
        for (const pause of pauses) {
          cluster.log.produce(5, cluster.at + 1);
          const samples = await cluster.samples(pause);
          expectOnly(samples, HEALTHY);
          expectTrueTimeLag(samples);
        }
      },
    ),
    seeded,
  ));

test("a group that commits every five minutes is learnt after one wait", async () => {
  const cluster = await steadyCluster({ commitEveryMs: 300_000 });
  await cluster.samples(40);
  expectOnly(await cluster.samples(200), HEALTHY);
});

test("bursts that are worked off never read as falling behind or stalled", async () => {
  const cluster = await steadyCluster({ produceRate: 0, consumeRate: 500 });
  for (let burst = 0; burst < 6; burst++) {
    cluster.log.produce(10_000, cluster.at + 1);
    const samples = await cluster.samples(12);
    expectOnly(samples, [...HEALTHY, "catching-up"]);
    expect(samples[2].status).toBe("catching-up");
    expect(samples.at(-1).status).toBe("caught-up");
    expectTrueTimeLag(samples);
  }
});

test("a consumer that always took its bursts at once is found stalled within three samples", async () => {
  const cluster = new ScriptedCluster();
  await cluster.digest(true);
  for (let burst = 0; burst < 8; burst++) {
    cluster.log.produce(500, cluster.at + 1);
    expectOnly(await cluster.samples(12), HEALTHY);
  }
  Object.assign(cluster.log, { consumeRate: 0 }).produce(500, cluster.at + 1);
  await expectWithinThree(cluster, "stalled");
});

test("an idle topic is caught up, and one record after an hour has waited seconds", async () => {
  const cluster = await steadyCluster({ produceRate: 0 });
  expectOnly(await cluster.samples(720), ["caught-up"]);
  Object.assign(cluster.log, { consumeRate: 0 }).produce(1, cluster.at + 4_000);
  const waiting = await cluster.sample();
  expect(waiting).toMatchObject({ lag: 1n, status: "keeping-up" });
  expect(waiting.lagSeconds).toBeLessThan(5);
  cluster.log.consumeRate = Infinity;
  expect(await cluster.sample()).toMatchObject({ lag: 0n, lagSeconds: 0, status: "caught-up" });
});

test("a stall, the catch-up and the return to health each show within three samples", async () => {
  const cluster = await steadyCluster();
  cluster.log.consumeRate = 0;
  const stalled = await expectWithinThree(cluster, "stalled", 20);
  expect(stalled.at(-1).reason).toEqual({ code: "stalled", partitions: 1, seconds: 115 });

  cluster.log.consumeRate = 200;
  const { reason, lag } = (await expectWithinThree(cluster, "catching-up")).at(-1);
  expect(reason.seconds / (Number(lag) / 100)).toBeCloseTo(1, 1);

  await cluster.samples(Math.ceil(reason.seconds / 5));
  await expectWithinThree(cluster, HEALTHY);
  cluster.log.consumeRate = 0;
  await expectWithinThree(cluster, "stalled");
});

test.each([0.1, 0.5])(
  "a consumer at %d of the traffic is falling behind, until it holds the pace",
  async (share) => {
    const cluster = await steadyCluster();
    cluster.log.consumeRate = 100 * share;
    const { reason } = (await expectWithinThree(cluster, "falling-behind", 30)).at(-1);
    expect(reason.perSecond).toBeCloseTo(100 * (1 - share), 0);

    cluster.log.consumeRate = 100;
    await expectWithinThree(cluster, "keeping-up", 20);
    cluster.log.consumeRate = 120;
    await expectWithinThree(cluster, "catching-up");
  },
);

test("a steady distance behind is keeping up, however commits and samples drift past each other", async () => {
  for (let commitEveryMs = 1_000; commitEveryMs <= 30_000; commitEveryMs += 1_000) {
    const cluster = await steadyCluster({ commitEveryMs, consumeRate: 50 });
    cluster.log.consumeRate = 100;
    await cluster.samples(90);
    expect(new Set(await cluster.statuses(60)), `${commitEveryMs} ms`).toEqual(new Set(["keeping-up"]));
  }
});

test("a rewind is named, and then the group is catching up", async () => {
  const cluster = await steadyCluster({ consumeRate: 200 });
  const before = cluster.log.committed;
  cluster.log.seek(1_000);
  const [first] = await expectWithinThree(cluster, "catching-up");
  expect(first.reason).toEqual({ code: "rewound", partitions: 1, records: expect.any(String) });
  expect(Number(first.reason.records)).toBeGreaterThan(before - 2_100);
  expect(first.consumed).toBe(0);
});

test("a group without members is stopped, and gets time to start when they return", async () => {
  const cluster = await steadyCluster();
  cluster.assignments = [];
  cluster.log.consumeRate = 0;
  expectOnly(await cluster.samples(30), ["stopped"]);
  cluster.assignments = [[0]];
  expectOnly(await cluster.samples(2), ["unknown"]);
  cluster.log.consumeRate = 300;
  await expectWithinThree(cluster, "catching-up");
});

test("a group that only commits is judged by its progress", async () => {
  const cluster = new ScriptedCluster();
  cluster.assignments = [];
  Object.assign(cluster.log, { produceRate: 100, commitEveryMs: 3_000 });
  await cluster.digest(true);
  await expectWithinThree(cluster, HEALTHY);
  cluster.log.consumeRate = 0;
  await expectWithinThree(cluster, "stopped");
});

test("a topic that the members no longer read is stopped, not stalled", async () => {
  const cluster = await steadyCluster({ partitions: 2 });
  cluster.assignments = [[0]];
  cluster.partitions[1].consumeRate = 0;
  expect((await cluster.samples(5)).at(-1).reason).toEqual({ code: "unassigned", partitions: 1 });
});

test("an open transaction blocks, and its end is no stall", async () => {
  const cluster = await steadyCluster();
  cluster.log.lastStable = cluster.log.committed;
  cluster.log.position = cluster.log.committed;
  await expectWithinThree(cluster, "blocked");
  Object.assign(cluster.log, { lastStable: undefined, consumeRate: 0 });
  expect(await cluster.statuses(1)).not.toContain("stalled");
});

test("retention by time is forecast, then warned of, then counted", async () => {
  const cluster = await steadyCluster();
  cluster.retention = { policy: "delete", ms: 600_000n, bytes: -1n };
  cluster.log.consumeRate = 0;
  const early = (await cluster.samples(20)).at(-1);
  expect(early.status).toBe("stalled");
  expect(early.secondsUntilLoss).toBeCloseTo(500, -1);
  const late = (await cluster.samples(80)).at(-1);
  expect(late).toMatchObject({ status: "losing-data", reason: { code: "will-lose" } });
  expect(late.reason.seconds).toBeCloseTo(100, -1);

  cluster.log.logStart = cluster.log.committed + 80;
  expect((await cluster.sample()).reason).toEqual({ code: "lost", partitions: 1, records: "80" });
});

test("retention by size is forecast from the inflow, and compaction alone loses nothing", async () => {
  const cluster = await steadyCluster();
  cluster.retention = { policy: "compact,delete", ms: -1n, bytes: 2_000_000n };
  cluster.log.consumeRate = 0;
  expect((await cluster.samples(10)).at(-1).secondsUntilLoss).toBeCloseTo(150, -1);
  cluster.retention = { ...cluster.retention, policy: "compact" };
  expect(await cluster.sample()).toMatchObject({ status: "stalled", secondsUntilLoss: Number.NaN });
});

test("a record older than the samples gets an estimate, on which nothing is raised", async () => {
  const cluster = new ScriptedCluster();
  cluster.retention = { policy: "delete", ms: 3_600_000n, bytes: -1n };
  cluster.assignments = [];
  Object.assign(cluster.log, { consumeRate: 0 }).produce(50, -3_500_000);
  expect(await cluster.digest(true)).toMatchObject({
    lagSeconds: 0,
    lagSecondsBasis: "at-least",
    lagIsUpperBound: true,
  });
  expect(await cluster.sample()).toMatchObject({
    lagSeconds: 3_505,
    lagSecondsBasis: "estimate",
    lagIsUpperBound: false,
    provenLagSeconds: 5,
    status: "stopped",
    secondsUntilLoss: 95,
  });
});

test("without probes, what may be a marker raises nothing, and does not date the next records", async () => {
  const cluster = await steadyCluster({ produceRate: 0 });
  cluster.answersProbes = false;
  Object.assign(cluster.log, { consumeRate: 0 }).produce(1, cluster.at + 1);
  const resting = await cluster.samples(720);
  expectOnly(resting, ["keeping-up", "unknown"]);
  expect(resting.at(-1)).toMatchObject({ lag: 1n, lagIsUpperBound: true, provenLag: 0, provenLagSeconds: 0 });

  cluster.log.produce(20, cluster.at + 1);
  const next = await cluster.sample();
  expect(next).toMatchObject({ status: "keeping-up", provenLag: 21 });
  expect(next.lagSeconds).toBeLessThanOrEqual(5);
});
