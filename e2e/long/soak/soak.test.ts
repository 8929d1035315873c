import { setTimeout as delay } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { prepareBrokerProcess } from "@/e2e/support/broker-process";
import { LAUNCH_OPTIONS } from "@/e2e/support/browser";
import { connected, kafkajsClient, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";
import { startOsprey } from "@/e2e/support/osprey";
import { poll } from "@/e2e/support/poll";
import { Dashboard } from "@/e2e/ui/support/dashboard";
import { Traffic } from "@/e2e/ui/support/traffic";
import { temporaryFolder } from "@/lib/db/testing/test-database";
import { gaugesOf, probeEnv } from "./gauges";

const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);
const ROUND_MS = 20_000;
const [cluster, topic] = ["local", "orders"];

/** How far a median may rise from the middle third of the run to the last. The first third warms up. */
const SLACK = { heapMb: 5, residentMb: 40, handles: 4, connections: 4, threads: 2, children: 1 };

const OPEN_PAGES = [`topics/${topic}/messages?tail=true`, "", "/clusters/remote/topics"];
const VISITED_PAGES = ["topics", `topics/${topic}`, "groups", "brokers", "/alerts", "/settings/audit", "sql"];

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** 50 messages a second, until the returned function is called. */
function keepProducing(osprey) {
  let isStopped = false;
  const done = connected(kafkajsClient(osprey).producer(PRODUCER_OPTIONS), async (producer) => {
    for (let id = 0; !isStopped; await delay(500)) {
      const order = () => ({
        key: `k${id % 97}`,
        value: JSON.stringify({ id: id++, note: "x".repeat(400) }),
      });
      await producer.send({ topic, messages: Array.from({ length: 25 }, order) });
    }
  });
  return () => {
    isStopped = true;
    return done;
  };
}

/** A consumer joins the standing group, and another reads a topic that is then deleted with its group. */
function comeAndGo({ bootstrapServers }, name, meanwhile) {
  return Traffic.during(bootstrapServers, async (kafka) => {
    await kafka.createTopic(name, 2);
    await kafka.produce(name, 10);
    const [regular, passing] = [await kafka.join("billing", topic), await kafka.join(name, name)];
    await regular.commit(0, 1);
    await meanwhile();
    await passing.commit(0, 10);
    await passing.leave();
    await kafka.admin.deleteGroups([name]);
    await kafka.admin.deleteTopics({ topics: [name] });
  });
}

async function read({ api, url, token }) {
  const found = [];
  for await (const { items } of await api.messages.search({ cluster, topic, contains: "k42", limit: 10_000 }))
    found.push(...items);
  expect(found.length).toBeGreaterThan(0);

  const { rows } = await api.sql.query({ cluster, sql: `SELECT count(DISTINCT key) FROM ${topic}` });
  expect(rows).toEqual([["97"]]);

  // Callers that leave midway are the likeliest to leave something behind.
  const leave = new AbortController();
  await (await api.messages.tail({ cluster, topic }, { signal: leave.signal })).next();
  const headers = { authorization: `Bearer ${token}` };
  const exportUrl = `${url}/api/v1/clusters/${cluster}/topics/${topic}/export`;
  expect((await fetch(exportUrl, { headers, signal: leave.signal })).status).toBe(200);
  leave.abort();

  // A starved machine may miss a sample, and the cluster's figures are then left out until the next.
  await poll(
    async () => (await fetch(`${url}/metrics`, { headers })).text(),
    (metrics) => metrics.includes(`topic="${topic}"`),
    500,
  );
}

test(`memory, handles and connections stay flat for ${MINUTES} minutes`, {
  timeout: (MINUTES + 10) * 60_000,
}, async () => {
  const remote = await prepareBrokerProcess();
  onTestFinished(remote.stop);
  await remote.start();
  const probes = await temporaryFolder();
  const osprey = await startOsprey({
    env: probeEnv(probes),
    args: [
      ...["--cluster", `remote=${remote.bootstrapServers}`, "--sample-interval", "2s"],
      ...["--set", "log.retention.check.interval.ms=5000"],
    ],
  });
  onTestFinished(osprey.stop);
  onTestFailed(() => console.log(osprey.output()));
  const { api } = osprey;
  const configs = { "segment.bytes": "1048576", "retention.bytes": "1048576" };
  await api.topics.create({ cluster, topic, partitions: 2, configs });
  await api.topics.create({ cluster: "remote", topic });
  await api.alertRules.create({ name: "Behind", type: "lag", threshold: 1, durationSeconds: 0 });
  const stopProducing = keepProducing(osprey);
  await poll(
    () => api.topics.get({ cluster, topic }),
    ({ messages }) => Number(messages) > 100,
    500,
  );

  const browser = await chromium.launch(LAUNCH_OPTIONS);
  onTestFinished(() => browser.close());
  const pageErrors = [];
  async function open(path) {
    const page = await browser.newPage({ reducedMotion: "reduce" });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", ({ message }) => pageErrors.push(message));
    const app = await new Dashboard(page, osprey, cluster).signIn();
    await app.open(path);
    return app;
  }
  const standing = [];
  for (const path of OPEN_PAGES) standing.push(await open(path));
  const visitor = await open("");

  const remoteIs = (stale) =>
    poll(
      () => api.topics.list({ cluster: "remote" }),
      (answer) => answer.stale === stale,
      500,
    );
  const outages = [
    [() => remote.kill(), () => remote.start()],
    [() => process.kill(remote.pid(), "SIGSTOP"), () => process.kill(remote.pid(), "SIGCONT")],
  ];

  const rounds = [];
  for (const end = performance.now() + MINUTES * 60_000; performance.now() < end; ) {
    const round = rounds.length;
    const pace = delay(ROUND_MS);
    const [drop, restore] = outages[round % outages.length];
    await drop();
    await comeAndGo(osprey, `passing-${round}`, async () => {
      await read(osprey);
      await visitor.open(VISITED_PAGES[round % VISITED_PAGES.length]);
    });
    await remoteIs(true);
    await restore();
    await remoteIs(false);
    await api.messages.list({ cluster: "remote", topic });
    await pace;
    rounds.push(gaugesOf(osprey.pid(), probes));
    console.log(
      round,
      JSON.stringify(rounds.at(-1), (_, value) => (value.toFixed ? Math.round(value) : value)),
    );
  }
  await standing[0].page.getByText("Following", { exact: true }).waitFor();
  await stopProducing();

  expect(pageErrors).toEqual([]);
  expect(osprey.output()).not.toMatch(/"level":"error"|Warning:/);
  const third = Math.floor(rounds.length / 3);
  for (const [gauge, slack] of Object.entries(SLACK)) {
    const values = rounds.map((gauges) => gauges[gauge]);
    const [middle, last] = [median(values.slice(-2 * third, -third)), median(values.slice(-third))];
    console.log(`${gauge}: ${middle.toFixed(1)} in the middle third, ${last.toFixed(1)} in the last`);
    expect.soft(middle, gauge).toBeGreaterThan(0);
    expect.soft(last, gauge).toBeLessThanOrEqual(middle + slack);
  }
});
