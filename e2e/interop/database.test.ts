import { Kafka, logLevel } from "kafkajs";
import { expect, onTestFinished, test, vi } from "vitest";
import { startMailServer, startReceiver } from "@/lib/alerts/testing/receivers";
import { prepareBrokerProcess } from "../support/broker-process";
import { startMariaDb } from "../support/mariadb";
import { describeOnServer } from "../support/mariadb-suite";
import { startOsprey } from "../support/osprey";

const mariadb = describeOnServer(startMariaDb);
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

async function start(options) {
  const server = await startOsprey({ pages: false, ...options });
  onTestFinished(() => server.stop());
  return server;
}

/** Leaves a group behind by three records. */
async function leaveLag(bootstrapServers, groupId) {
  const kafka = new Kafka({ brokers: [bootstrapServers], logLevel: logLevel.NOTHING });
  const [admin, producer] = [kafka.admin(), kafka.producer()];
  await Promise.all([admin.connect(), producer.connect()]);
  await producer.send({ topic: "orders", messages: Array(4).fill({ value: "order" }) });
  await admin.setOffsets({ groupId, topic: "orders", partitions: [{ partition: 0, offset: "1" }] });
  await Promise.all([admin.disconnect(), producer.disconnect()]);
}

const LAG_RULE = { name: "Behind", type: "lag", threshold: 2, durationSeconds: 0 };

test.each(["SQLite", "MariaDB"])(
  "on %s, charts and alerts survive kill -9, and nothing is sent twice",
  async (kind) => {
    const server = await start({
      env: { DATABASE_URL: kind === "MariaDB" ? await mariadb().newDatabase() : "" },
    });
    const { api } = server;
    const [hook, mail] = [await startReceiver(), await startMailServer()];
    await api.alertChannels.create({ name: "hook", settings: { type: "webhook", url: hook.url } });
    await api.alertChannels.create({ name: "mail", settings: mail.settings });
    const rule = await api.alertRules.create(LAG_RULE);
    const query = { cluster: "local", kind: "group", name: "订单 组/a%2Fb#" };
    await leaveLag(server.bootstrapServers, query.name);
    await eventually(async () =>
      expect((await api.alertChannels.deliveries({})).items).toMatchObject(Array(2).fill({ state: "sent" })),
    );
    const before = await api.history.series(query);

    await server.kill();
    await server.start();

    const after = await api.history.series(query);
    expect(after.times).toEqual(expect.arrayContaining(before.times.slice(0, -1)));
    expect(await (await api.history.csv(query)).text()).toMatch(/^time,.*lag,lag_peak.*,3,3,/s);
    expect((await api.alerts.list({})).items).toMatchObject([{ name: query.name, value: 3 }]);
    await api.alertRules.update({ ...LAG_RULE, rule: rule.id, names: "other" });
    await eventually(() => expect([hook.requests.length, mail.mails.length]).toEqual([2, 2]));
    expect(hook.bodies().map(({ firingTotal }) => firingTotal)).toEqual([1, 0]);
  },
);

test.each([
  ["is killed", (server) => server.kill(), (server) => server.start()],
  [
    "hangs",
    (server) => process.kill(server.pid(), "SIGSTOP"),
    (server) => process.kill(server.pid(), "SIGCONT"),
  ],
])(
  "while the database %s, sampling goes on and pages say so; then history catches up",
  async (_, halt, resume) => {
    const DATABASE_URL = await mariadb().newDatabase();
    const journal = `${new URL(DATABASE_URL).pathname.slice(1)}.HistoryJournal`;
    const server = await start({ env: { DATABASE_URL } });
    const { api } = server;
    const cluster = "local";
    expect(await api.auth.session({})).toMatchObject({ databaseAvailable: true });

    await halt(mariadb());
    let during;
    try {
      expect(await api.auth.session({})).toMatchObject({ databaseAvailable: false });
      await leaveLag(server.bootstrapServers, "readers");
      await eventually(async () =>
        expect(await api.groups.get({ cluster, group: "readers" })).toMatchObject({ lag: "3" }),
      );
      await expect(api.topics.delete({ cluster, topic: "orders" })).rejects.toMatchObject({
        code: "DATABASE_UNAVAILABLE",
      });
      during = await api.history.series({ cluster });
      expect(during.partial).toBe(true);
    } finally {
      await resume(mariadb());
    }

    await eventually(async () => {
      const [{ latest }] = await mariadb().query(`SELECT MAX(time) AS latest FROM ${journal}`);
      expect(latest).toBeGreaterThan(during.to);
    });
    expect(await server.kill("SIGTERM")).toBe(0);
    await server.start();
    expect((await api.history.series({ cluster })).times).toEqual(expect.arrayContaining(during.times));
  },
);

test("two instances on one database notify once for a cluster that they share, and keep their own apart", async () => {
  const shared = await prepareBrokerProcess();
  onTestFinished(() => shared.stop());
  await shared.start();
  const env = { DATABASE_URL: await mariadb().newDatabase(), OSPREY_SECRET_KEY: "known to both" };
  const options = { env, args: ["--cluster", `shared=${shared.bootstrapServers}`] };
  const [first, second] = await Promise.all([start(options), start(options)]);
  const hook = await startReceiver();
  await first.api.alertChannels.create({ name: "hook", settings: { type: "webhook", url: hook.url } });
  await first.api.alertRules.create(LAG_RULE);
  const notified = () =>
    hook.bodies().flatMap(({ cluster, firing }) => firing.map(({ name }) => `${cluster} ${name}`));

  await leaveLag(shared.bootstrapServers, "everyone");
  await leaveLag(second.bootstrapServers, "mine");
  await eventually(() => expect(notified().sort()).toEqual(["local mine", "shared everyone"]));

  const mine = { cluster: "local", kind: "group", name: "mine" };
  expect((await second.api.history.series(mine)).metrics.lag.mean).toContain(3);
  expect((await first.api.history.series(mine)).metrics).toEqual({});
  expect((await first.api.alerts.list({})).items).toMatchObject([{ name: "everyone" }]);

  // Whichever of them had the lease, each must be able to take it over.
  for (const [index, leaving] of [first, second].entries()) {
    await leaving.kill("SIGTERM");
    await leaveLag(shared.bootstrapServers, `later-${index}`);
    await eventually(() => expect(notified()).toContain(`shared later-${index}`));
    await leaving.start();
  }
  expect(notified()).toHaveLength(4);
});
