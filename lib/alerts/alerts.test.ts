import { expect, test, vi } from "vitest";
import { createSealer } from "@/lib/auth/sealer";
import { ruleDefinition } from "@/lib/contract/alert-rules";
import { DAY, HOUR, MIDNIGHT, MINUTE } from "@/lib/history/testing/harness";
import { alertsWith, group, startAlerts } from "./testing/harness";
import { startReceiver } from "./testing/receivers";

const LAG_RULE = { type: "lag", threshold: 100 };
const behind = { groups: { "a/b": group("stalled", 500) } };
const fine = { groups: { "a/b": group("caught-up") } };
const FIRED = "[Osprey] WARNING on main: Rule: a/b";
const RESOLVED = "[Osprey] RESOLVED on main: Rule: a/b";

test("an alert fires once after its duration, repeats on schedule and resolves", async () => {
  const { run, list, hook, titles } = await alertsWith({ ...LAG_RULE, repeatSeconds: 300 });
  await run(50, behind);
  await run(10, fine);
  await run(60, behind);
  expect(await list("firing")).toEqual([]);

  await run(360, behind);
  expect(titles()).toEqual([FIRED]);
  expect(hook.bodies()[0].firing).toMatchObject([
    {
      text: "Group a/b has 500 unread messages. It has members, but no commit has moved for 1.5 min on 1 partition.",
      url: `http://osprey.test/clusters/main/groups/a%2Fb?from=${MIDNIGHT - 14 * MINUTE}&to=${MIDNIGHT + 18 * MINUTE}`,
      firedAt: MIDNIGHT + 2 * MINUTE,
    },
  ]);

  await run(10, behind);
  expect(titles()).toEqual([FIRED, FIRED]);
  await run(400, fine);
  expect(titles()).toEqual([FIRED, FIRED, RESOLVED]);
  expect(await list("resolved")).toMatchObject([{ name: "a/b", ending: "recovered" }]);
  expect(hook.bodies().map(({ incident }) => incident)).toEqual([
    hook.bodies()[2].endedIncidents[0],
    null,
    null,
  ]);
});

test("a restart at any sample neither loses a notification nor repeats it", async () => {
  const { options, titles } = await alertsWith({ ...LAG_RULE, durationSeconds: 0 });
  for (let sample = 0; sample < 20; sample++) await startAlerts(options).run(10, sample < 10 ? behind : fine);

  expect(titles()).toEqual([FIRED, RESOLVED]);
});

test("under the default rules a dead broker is one notification, however many topics it touches", async () => {
  const { run, hook } = await alertsWith();
  const topics = Object.fromEntries(
    Array.from({ length: 300 }, (_, index) => [`t${index}`, { underReplicatedPartitions: 2 }]),
  );
  await run(20, { brokers: [{}, { state: "unreachable" }] });
  await run(200, { brokers: [{}, { state: "down" }], topics: { ...topics, solo: { offlinePartitions: 1 } } });

  expect(hook.bodies().map(({ firing }) => firing.map(({ text }) => text))).toEqual([
    [
      "Broker 1 is not answering.",
      "1 partition of solo is without a leader.",
      "600 partitions of t0, t1, t2 and 297 more topics are under-replicated.",
    ],
  ]);
});

test("the default rules tell a commit beyond the log and lost records from harmless lag", async () => {
  const { run, list, alerts } = await alertsWith();
  const groups = {
    ahead: group("ahead-of-log"),
    losing: group("lost", 10),
    markers: group("maybe-markers"),
    busy: group("keeping-up", 1e6, { provenLagSeconds: 3 }),
    "console-consumer-1": group("lost", 10),
  };
  await run(310, { groups, brokers: [{ disk: { used: 0.5 } }, { disk: { used: 0.95 } }] });

  expect((await list("firing")).map(({ type, name }) => `${type} ${name}`).sort()).toEqual([
    "data-loss losing",
    "disk-use 1",
    "status ahead",
  ]);

  for (const { id } of await alerts.rules.list()) await alerts.rules.delete(id);
  await alerts.rules.addDefaultsOnce();
  expect(await alerts.rules.list()).toEqual([]);
});

test.each([
  ["the cluster is unreachable", { ...fine, down: true }],
  ["the group is being measured", { groups: { "a/b": group("measuring") } }],
  ["some partitions did not answer", { groups: { "a/b": group("caught-up", 0, { incomplete: true }) } }],
  ["its lag may be only markers", { groups: { "a/b": group("maybe-markers") } }],
  ["its coordinator did not answer", { groupsIncomplete: true }],
])("an alert does not resolve while %s", async (_, unknown) => {
  const { run, list } = await alertsWith({ ...LAG_RULE, durationSeconds: 0 });
  await run(10, behind);
  await run(30, unknown);

  expect(await list("firing")).toMatchObject([{ name: "a/b" }]);
});

test("a group whose offsets expired is gone, not recovered, and a deleted rule says so", async () => {
  const { run, titles, alerts } = await alertsWith({ ...LAG_RULE, durationSeconds: 0 });
  await run(70, behind);
  await run(70, {});
  await run(70, behind);
  await alerts.rules.delete((await alerts.rules.list())[0].id);
  await run(70, behind);

  expect(titles().map((title) => title.split(" on ")[0].slice(9))).toEqual([
    "WARNING",
    "GONE",
    "WARNING",
    "NO LONGER WATCHED",
  ]);
});

test.each([8 * HOUR, -HOUR])("a clock jump of %d ms does not count towards a duration", async (jumpMs) => {
  const { run, list } = await alertsWith({ type: "silent-topic", names: "orders*" });
  const quiet = { topics: { orders: { messagesIn: 0 }, other: { messagesIn: 0 } } };
  await run(30, quiet);
  vi.setSystemTime(Date.now() + jumpMs);
  await run(60, quiet);
  expect(await list("firing")).toEqual([]);

  await run(10, quiet);
  expect(await list("firing")).toMatchObject([{ text: "Topic orders has received no message for 1 min." }]);
});

test("a silence holds back matching alerts until it ends", async () => {
  const { run, list, titles, alerts } = await alertsWith({ ...LAG_RULE, durationSeconds: 0 });
  const scope = { ruleId: null, clusters: "*", names: "a/*", comment: "" };
  await alerts.silences.create({ ...scope, endsAt: MIDNIGHT + 2 * MINUTE, createdBy: "admin" });
  const both = { groups: { ...behind.groups, other: group("stalled", 500) } };

  await run(110, both);
  expect(titles()).toEqual(["[Osprey] WARNING on main: Rule: other"]);
  expect((await list("firing")).filter(({ silenced }) => silenced)).toMatchObject([{ name: "a/b" }]);

  await run(20, both);
  expect(titles().slice(1)).toEqual([FIRED]);
});

test("a failing channel is retried in order, and holds up no other", async () => {
  const { run, alerts, hook, titles } = await alertsWith({ ...LAG_RULE, durationSeconds: 0 });
  const other = await startReceiver();
  await alerts.channels.create("other", { type: "webhook", url: other.url });
  hook.reply = { status: 503, body: "busy" };
  await run(70, behind);
  await run(70, fine);
  expect(other.requests).toHaveLength(2);
  expect((await alerts.outbox.page(0, 10)).items).toContainEqual(
    expect.objectContaining({ state: "pending", attempts: 4, error: "HTTP 503 busy" }),
  );

  hook.reply = { status: 200 };
  await run(100, fine);
  expect(titles()).toEqual([...Array(5).fill(FIRED), RESOLVED]);
  expect((await alerts.outbox.page(0, 10)).items.map(({ state }) => state)).toEqual(Array(4).fill("sent"));
});

test("two instances on one database notify once, also when they swap", async () => {
  const { options, titles } = await alertsWith(LAG_RULE);
  let leader = 0;
  const both = [0, 1].map((id) =>
    startAlerts({ ...options, holder: () => (leader === id ? "us" : "another") }),
  );
  for (let sample = 0; sample < 30; sample++) {
    if (sample % 4 === 3) leader = 1 - leader;
    for (const { run } of both) {
      vi.setSystemTime(MIDNIGHT + sample * 10_000);
      await run(10, sample < 20 ? behind : fine);
    }
  }

  expect(titles()).toEqual([FIRED, RESOLVED]);
});

test("the heartbeat stops while the database is down, and what began meanwhile fires afterwards", async () => {
  const { run, alerts, options, list } = await alertsWith(LAG_RULE);
  const heart = await startReceiver();
  await alerts.channels.create("heart", { type: "heartbeat", url: heart.url });
  await run(10, fine);
  await expect.poll(() => heart.requests).toMatchObject([{ method: "GET" }]);

  options.database.available = false;
  await run(180, behind);
  expect(heart.requests).toHaveLength(1);

  options.database.available = true;
  await run(10, behind);
  expect(await list("firing")).toHaveLength(1);
  await expect.poll(() => heart.requests).toHaveLength(2);
});

test("a channel's address and secret are stored encrypted and never come back", async () => {
  const { alerts, options, hook } = await alertsWith(LAG_RULE);
  const { id } = await alerts.channels.create("bot", {
    type: "webhook",
    url: `${hook.url}/hidden-token`,
    secret: "hidden-key",
  });
  hook.reply = { status: 404, body: "Cannot POST /hidden-token" };

  const delivery = await alerts.test(id);
  expect(delivery).toMatchObject({ state: "failed", error: "HTTP 404 Cannot POST /…" });
  const stored = await options.database.run(async (db) => [
    await db.alertChannel.findMany(),
    await db.alertDelivery.findMany(),
  ]);
  expect(JSON.stringify([stored, await alerts.channels.list()])).not.toContain("hidden");

  const stranger = startAlerts({ ...options, sealer: createSealer("another key") });
  expect((await stranger.alerts.test(id)).error).toContain("another key");
});

test("the preview finds on stored history what the rule would have fired", async () => {
  const { options } = await alertsWith(LAG_RULE);
  const { run, alerts } = startAlerts({ ...options, sampleIntervalMs: MINUTE });
  const cluster = (lag) => ({
    groups: { slow: group(lag ? "stalled" : "caught-up", lag), quick: group("caught-up") },
  });
  for (const [minutes, lag] of [
    [2, 500],
    [3, 0],
    [10, 500],
    [50, 0],
  ])
    await run(minutes * 60, cluster(lag), { record: true });

  const previewOf = (rule) =>
    alerts.preview(ruleDefinition.parse({ name: "Rule", durationSeconds: 300, ...rule }));
  const episode = {
    cluster: "main",
    name: "slow",
    firedAt: MIDNIGHT + 10 * MINUTE,
    resolvedAt: MIDNIGHT + 15 * MINUTE,
  };
  expect(await previewOf(LAG_RULE)).toMatchObject({
    from: Date.now() - DAY,
    matching: 2,
    total: 1,
    items: [episode],
  });
  expect((await previewOf({ type: "status", statuses: ["stalled"] })).items).toEqual([episode]);
  expect((await previewOf({ ...LAG_RULE, threshold: 500 })).items).toEqual([]);
});
