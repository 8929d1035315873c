import kafkajs from "kafkajs";
import { connected, kafkajsClient, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";
import { expect } from "../support/fixtures";
import { overridesOf, partitionsOf, test } from "../support/three-brokers";

const TOPIC = "ledger";
const MIN_ISR = { name: "min.insync.replicas", value: "2" };
const RATE = "follower.replication.throttled.rate";
const BATCHES = 30;

// Each goes on from the cluster that the one before left.
test.describe.configure({ mode: "serial" });

test("a dead broker shows on the overview with its effects, and gets its leaders back", async ({
  app,
  page,
  admin,
  trio,
}) => {
  const replicaAssignment = [0, 1, 2].map((partition) => ({
    partition,
    replicas: [partition, (partition + 1) % 3],
  }));
  await admin.createTopics({
    topics: [{ topic: TOPIC, replicaAssignment, configEntries: [MIN_ISR] }],
    waitForLeaders: false,
  });
  await app.openWhenSampled("topics", TOPIC);

  await app.open("brokers/quorum");
  await expect(app.stat("Voters")).toHaveText(trio.apache ? "3" : "1");
  await expect(app.card("KRaft members").getByText("Leader")).toHaveCount(1);

  if (trio.apache) await trio.apache.nodes[2]?.kill();
  else {
    await app.open("brokers/2");
    await app.button("Stop").click();
    await app.dialog.getByRole("button", { name: "Stop" }).click();
    await expect(page.getByText("Broker 2 was stopped by an admin.")).toBeVisible();
  }
  await app.open();
  const attention = app.card("Needs attention");
  await expect(attention).toContainText("Broker 2 is down");
  await expect(attention).toContainText(
    `2 partitions have fewer replicas in sync than min.insync.replicas in ${TOPIC}`,
  );

  await app.open("brokers/health");
  await expect(app.stat("Under-replicated")).toHaveText("2");
  await expect(app.row(TOPIC).getByTitle(/out of sync/)).toHaveText(["1", "2"]);

  await (trio.apache ? trio.apache.nodes[2]?.start() : app.button("Start").click());
  await expect(app.stat("Under-replicated")).toHaveText("0");
  await expect(app.stat("Leader not preferred")).toHaveText("1");
  await expect(app.stat("Leader skew")).toHaveText("100%");

  await app.button("Elect preferred leaders").click();
  await expect(app.toast("1 partition is back with the preferred leader.")).toBeVisible();
  await expect(app.stat("Leader skew")).toHaveText("0%");
  await expect
    .poll(async () => (await partitionsOf(admin, TOPIC)).map(({ leader }) => leader))
    .toEqual([0, 1, 2]);
});

test("a broker's setting is edited for it alone or for all, and removed again", async ({ app, admin }) => {
  const key = "log.cleaner.backoff.ms";
  async function save() {
    await app.button("Review and save").click();
    await app.button("Save").click();
    await expect(app.dialog).toBeHidden();
  }
  const values = () => Promise.all([0, 1].map(async (broker) => (await overridesOf(admin, broker))[key]));

  await app.open("brokers/1/configs");
  await app.field("Search settings").fill(key);
  await app.field(key).fill("20 s");
  await save();
  await expect.poll(values).toEqual([undefined, "20000"]);

  await app.page.getByRole("radio", { name: "All brokers" }).click();
  await expect(app.field(key)).toHaveValue("15 s");
  await app.field(key).fill("1 min");
  await save();
  await expect.poll(values).toEqual(["60000", "20000"]);

  await app.page.getByRole("radio", { name: "This broker" }).click();
  await expect(app.field(key)).toHaveValue("20 s");
  await app.button(`Put ${key} back to its default`).click();
  await save();
  await expect.poll(values).toEqual(["60000", "60000"]);
});

test("a drain is previewed, throttled and called off, and a second one ends although Osprey is killed", async ({
  app,
  page,
  admin,
  trio,
}) => {
  const { osprey, cluster, apache } = trio;
  await connected(kafkajsClient(trio).producer(PRODUCER_OPTIONS), async (producer) => {
    const messages = [0, 1, 2].map((partition) => ({ partition, value: Buffer.alloc(100_000) }));
    for (let batch = 0; batch < BATCHES; batch++) await producer.send({ topic: TOPIC, messages });
  });
  const replicas = async () => (await partitionsOf(admin, TOPIC)).map((partition) => partition.replicas);
  const rates = () => Promise.all([0, 1, 2].map(async (broker) => (await overridesOf(admin, broker))[RATE]));
  const goal = { type: "drain", broker: 2 } as const;
  await expect
    .poll(async () => Number((await osprey.api.reassignments.plan({ cluster, goal })).bytes))
    .toBeGreaterThan(6_000_000);

  async function drainSlowly() {
    await app.open("brokers/2");
    await app.button("Drain").click();
    await app.button("Show the plan").click();
    await expect(app.dialog).toContainText("2 partitions change, which copies 5.7 MiB.");
    await app.field("Throttle for each broker, a second").fill("1 KiB");
    await app.button("Start").click();
    await expect(app.stat("Partitions left")).toHaveText("2");
  }

  await drainSlowly();
  await expect(app.card("Under way").getByText(/ of 2.9 MiB/)).toHaveCount(2);
  await expect.poll(rates).toEqual(["1024", "1024", "1024"]);
  expect((await osprey.api.health.get({ cluster })).troubles.underReplicated).toBe(0);
  await app.button("Call off the moves").click();
  await app.dialog.getByRole("button", { name: "Call off the moves" }).click();
  await expect(page.getByText("No replicas are moving.")).toBeVisible();
  await expect.poll(rates).toEqual([undefined, undefined, undefined]);
  await expect.poll(() => overridesOf(admin, TOPIC)).toEqual({ [MIN_ISR.name]: MIN_ISR.value });
  expect((await replicas()).flat().sort()).toEqual([0, 0, 1, 1, 2, 2]);

  await drainSlowly();
  await page.goto("about:blank");
  // The embedded brokers would die with it.
  if (apache) await osprey.kill();
  // Taking the topic off the throttled lists lets the copying end.
  const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: TOPIC, configEntries: [MIN_ISR] }];
  await admin.alterConfigs({ resources, validateOnly: false });
  await expect.poll(async () => (await replicas()).flat().sort()).toEqual([0, 0, 0, 1, 1, 1]);
  if (apache) {
    expect(await rates()).toEqual(["1024", "1024", "1024"]);
    await osprey.start();
  }
  await expect.poll(rates).toEqual([undefined, undefined, undefined]);
  expect((await admin.fetchTopicOffsets(TOPIC)).map(({ high }) => Number(high))).toEqual([
    BATCHES,
    BATCHES,
    BATCHES,
  ]);
});

test("balancing fills the drained broker again, and a plan that is out of date is refused", async ({
  app,
  admin,
  trio,
}) => {
  const { osprey, cluster } = trio;
  const counts = async () =>
    (await osprey.api.brokers.list({ cluster })).items.map(({ replicas }) => replicas);
  await expect.poll(counts).toEqual([3, 3, 0]);
  const { moves } = await osprey.api.reassignments.plan({ cluster, goal: { type: "balance" } });

  await app.open("brokers/reassignments");
  await app.button("Plan a reassignment").click();
  await app.button("Show the plan").click();
  await app.button("Start").click();
  await expect.poll(counts).toEqual([2, 2, 2]);
  await expect.poll(async () => (await admin.listPartitionReassignments({})).topics).toEqual([]);

  const again = osprey.api.reassignments.start({ cluster, moves, throttleBytesPerSecond: null });
  await expect(again).rejects.toMatchObject({ code: "PLAN_OUTDATED" });
});

test("an embedded broker has its metrics and can be paused; another shows how to get metrics", async ({
  app,
  page,
  trio,
}) => {
  await app.open("brokers/0");
  if (trio.apache) {
    await expect(page.getByText("--metrics-url")).toBeVisible();
    await expect(app.card("Bytes")).toContainText("estimated");
    await expect(app.button("Pause")).toHaveCount(0);
    return;
  }
  await expect(app.card("Memory")).toContainText(/\d MiB/);
  await app.button("Pause").click();
  await app.dialog.getByRole("button", { name: "Pause" }).click();
  await app.button("Resume").click();
  await expect(app.button("Pause")).toBeVisible();
});
