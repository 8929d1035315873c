import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { startOsprey } from "@/e2e/support/osprey";
import { Traffic } from "./traffic";

const cluster = "local";
const LONG_NAME = "warehouse.inventory.stock-levels-by-region-and-supplier.changelog.v2";

/** A value for each parameter of a route. */
export const EXAMPLES = {
  cluster,
  broker: "0",
  topic: "demo.payments",
  partition: "0",
  offset: "0",
  group: "demo.billing",
  subject: "invoices-value",
  connector: "payments-archive",
};

/** Enough of a Connect worker to fill its pages. The tests in e2e/ui/connect use a real one. */
async function startConnectStandIn() {
  const { connector: name, topic, group } = EXAMPLES;
  const running = { state: "RUNNING", worker_id: "connect-1:8083" };
  const failed = { ...running, state: "FAILED", trace: "java.io.IOException: No space left on device" };
  const tasks = [running, failed].map((task, id) => ({ ...task, id }));
  const status = { name, type: "sink", connector: running, tasks };
  const config = { "connector.class": "ArchiveSink", topics: topic, "consumer.override.group.id": group };
  const answers: Record<string, object> = {
    "/connectors": { [name]: { status, info: { config } } },
    [`/connectors/${name}/status`]: status,
    [`/connectors/${name}/config`]: config,
    [`/connectors/${name}/topics`]: { [name]: { topics: [topic] } },
  };
  const server = createServer(({ url = "" }, response) => {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(answers[url.replace(/\?.*/, "")] ?? []));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** An Osprey with demo traffic, and something on each of its other pages. */
export async function startShowcase() {
  const connect = await startConnectStandIn();
  const connectUrl = `http://127.0.0.1:${(connect.address() as AddressInfo).port}`;
  const osprey = await startOsprey({
    args: ["--demo", "--connect", `${cluster}=${connectUrl}`, "--sample-interval", "2s"],
  });
  async function stop() {
    await osprey.stop();
    connect.close();
  }
  try {
    await fill(osprey, connectUrl);
  } catch (error) {
    await stop();
    throw error;
  }
  return { osprey, stop };
}

async function fill({ api, bootstrapServers }: Awaited<ReturnType<typeof startOsprey>>, anyUrl: string) {
  const { topic, group, subject } = EXAMPLES;
  const password = "a password for show";
  await Traffic.during(bootstrapServers, async (kafka) => {
    await kafka.createTopic(LONG_NAME, 2, { "cleanup.policy": "compact,delete" });
    await kafka.leaveCommit(`${LONG_NAME}.reader`, LONG_NAME, 0);
  });
  const schema = JSON.stringify({
    type: "record",
    name: "Invoice",
    fields: [{ name: "cents", type: "long" }],
  });
  await api.schemas.register({ cluster, subject, schema });
  await api.masking.create({ topics: topic, fields: "card" });
  await api.alertChannels.create({ name: "On call", settings: { type: "webhook", url: anyUrl } });
  await api.silences.create({ names: "demo.analytics", durationSeconds: 3600, comment: "Backfill" });
  await api.quotas.update({ cluster, clientId: "batch-loader", set: { producer_byte_rate: 2 ** 20 } });
  await api.scramUsers.create({ cluster, scramUser: "billing-service", password });
  await api.users.create({ user: "payments-team", password, grants: [{ role: "operator", topics: topic }] });
  const lag = async () => (await api.groups.list({ cluster, search: group })).items[0]?.lag;
  await expect.poll(async () => Number(await lag())).toBeGreaterThan(0);
  await api.topics.updateConfigs({ cluster, topic, set: { "segment.ms": "1d" } });
}
