import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "dot-properties";
import { expect, onTestFinished, test } from "vitest";
import { PATIENT } from "@/e2e/interop/lag-support";
import { startBackground } from "@/e2e/support/background";
import { CLIENTS } from "@/e2e/support/clients";
import { sampleLines } from "@/e2e/support/clients/job";
import { mavenJars, QUICK_JVM_FLAGS } from "@/e2e/support/java";
import { freePort } from "@/e2e/support/network";
import { startOsprey } from "@/e2e/support/osprey";

async function startWithZooKeeper(version) {
  const jars = await mavenJars(`kafka-server-${version}`, [`org.apache.kafka:kafka_2.13:${version}`]);
  const folder = await mkdtemp(join(tmpdir(), "osprey-old-kafka-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));

  async function start(mainClass, settingsFor) {
    const [port, file] = [await freePort(), join(folder, `${mainClass}.properties`)];
    await writeFile(file, stringify(settingsFor(port), { lineWidth: null }));
    const server = startBackground("java", [...QUICK_JVM_FLAGS, "-cp", join(jars, "*"), mainClass, file]);
    onTestFinished(() => server.kill());
    await server.waitForPort(port);
    return `127.0.0.1:${port}`;
  }

  const zooKeeper = await start("org.apache.zookeeper.server.quorum.QuorumPeerMain", (port) => ({
    dataDir: join(folder, "zookeeper"),
    clientPort: String(port),
    clientPortAddress: "127.0.0.1",
    "admin.enableServer": "false",
  }));
  return start("kafka.Kafka", (port) => ({
    "zookeeper.connect": zooKeeper,
    listeners: `PLAINTEXT://127.0.0.1:${port}`,
    "log.dirs": join(folder, "kafka"),
    "offsets.topic.replication.factor": "1",
    "offsets.topic.num.partitions": "1",
    "group.initial.rebalance.delay.ms": "0",
  }));
}

test.each(["2.8.2", "3.9.1"])("lag and every change work on Kafka %s with ZooKeeper", async (version) => {
  const access = { bootstrapServers: await startWithZooKeeper(version) };
  const osprey = await startOsprey({
    args: ["--no-broker", "--cluster", `old=${access.bootstrapServers}`],
    pages: false,
  });
  onTestFinished(osprey.stop);
  const { brokers, topics, groups } = osprey.api;
  const old = { cluster: "old" };
  const orders = { ...old, topic: "orders" };
  await expect.poll(() => brokers.list(old), PATIENT).toMatchObject({ items: [{ state: "up" }] });

  await topics.create({ ...orders, configs: { "segment.ms": "1h", "retention.ms": "1d" } });
  await CLIENTS.kafkajs.produce(access, { topic: "orders", lines: sampleLines("order", 50) });
  for (const count of [10, 20])
    await CLIENTS.kafkajs.consume(access, { topic: "orders", group: `read-${count}`, count });
  const stopped = { type: "classic", status: "stopped", lagIsUpperBound: false };
  await expect
    .poll(() => groups.list(old), PATIENT)
    .toMatchObject({
      items: [
        { name: "read-10", lag: "40", ...stopped },
        { name: "read-20", lag: "30", ...stopped },
      ],
    });

  const { changes } = await topics.updateConfigs({ ...orders, remove: ["retention.ms"] });
  expect(changes).toMatchObject([{ before: "86400000", after: "604800000" }]);
  expect((await topics.configs(orders)).items.filter(({ source }) => source === "topic")).toMatchObject([
    { name: "segment.ms", value: "3600000" },
  ]);
  await topics.addPartitions({ ...orders, total: 2 });
  expect(await topics.get(orders)).toMatchObject({
    partitionCount: 2,
    messages: "50",
    sizeBytes: expect.any(String),
  });
  expect(await topics.empty(orders)).toEqual({ deletedRecords: "50" });
  await groups.delete({ ...old, group: "read-10" });
  expect((await groups.list(old)).total).toBe(1);
  await topics.delete(orders);
  expect((await topics.list(old)).total).toBe(0);
});
