import assert from "node:assert/strict";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startEngine } from "@/broker/engine";
import { AlterPartitionReassignments, Metadata } from "@/lib/wire/messages";
import { startBackground } from "./background";
import { readTopic } from "./clients";
import { accessEnvironment } from "./clients/job";
import { javaProgram } from "./clients/programs";
import { poll } from "./poll";
import { ask } from "./raw-connection";

const TOPICS = ["numbers", "copies", "lines"];
const PARTITIONS = 3;
const BROKERS = [0, 1, 2];

/**
 * Stops and starts brokers of an embedded cluster at random, wipes one and moves a partition, while Java writes and
 * copies numbers exactly once and librdkafka writes lines. Throws if anything is lost or doubled, or replicas differ.
 */
export async function survivesFailover(stops: number, pick: (limit: number) => number): Promise<void> {
  const dataDir = await mkdtemp(join(tmpdir(), "osprey-failover-"));
  const topics = TOPICS.map((name) => ({
    name,
    partitions: PARTITIONS,
    configs: { "min.insync.replicas": "2" },
  }));
  const cluster = await startEngine({ dataDir, brokers: BROKERS.length, topics });
  const port = Number(cluster.bootstrapServers.split(/[:,]/)[1]);
  const partitions = async () =>
    (await ask(port, Metadata, { topics: null })).topics.flatMap((topic) => topic.partitions);
  const allInSync = () =>
    poll(partitions, (all) =>
      all.every(({ isrNodes, replicaNodes }) => isrNodes.length === replicaNodes.length),
    );
  const move = (replicas: number[]) =>
    ask(port, AlterPartitionReassignments, {
      topics: [{ name: "copies", partitions: [{ partitionIndex: 0, replicas }] }],
    });

  const java = startBackground(...(await javaProgram("Failover")), accessEnvironment(cluster));
  const kcat = startBackground("kcat", [
    ...["-b", cluster.bootstrapServers, "-P", "-t", "lines", "-E", "-X", "enable.idempotence=true"],
    ...["-X", "reconnect.backoff.max.ms=200", "-X", "topic.metadata.refresh.fast.interval.ms=50"],
  ]);
  const lines: string[] = [];
  const makesProgress = () => {
    const batch = Array.from({ length: 500 }, (_, index) => `line-${lines.length + index}`);
    lines.push(...batch);
    kcat.stdin.write(`${batch.join("\n")}\n`);
    const lastWords = () => java.output().slice(java.output().lastIndexOf("copied "));
    const before = lastWords().split("\n")[0];
    return java.waitUntil(
      "another transaction",
      () => lastWords().startsWith("copied") && lastWords().split("\n")[0] !== before,
    );
  };
  try {
    await makesProgress();
    for (let round = 0; round < stops; round++) {
      const id = pick(BROKERS.length);
      await cluster.stopBroker(id);
      if (round === 1) await rm(join(dataDir, `broker-${id}`), { recursive: true });
      await makesProgress();
      await cluster.startBroker(id);
      if (round === 2)
        await move([2, 1])
          .then(allInSync)
          .then(() => move([1, 0, 2]));
      await allInSync();
    }
    for (const client of [java, kcat]) client.stdin.end();
    for (const client of [java, kcat]) assert.equal(await client.exited, 0, client.output().slice(-4000));

    const count = Number(/wrote (\d+)/.exec(java.output())?.[1]);
    const numbers = Array.from({ length: count }, (_, number) => `${number}`);
    for (const [topic, sent] of Object.entries({ numbers, copies: numbers, lines })) {
      assert.deepEqual((await readTopic(cluster, topic, "%s")).sort(), sent.toSorted(), topic);
    }
    await cluster.stop();
    await assertIdenticalReplicas(dataDir);
  } finally {
    await Promise.all([java.kill(), kcat.kill(), cluster.stop()]);
    await rm(dataDir, { recursive: true, force: true });
  }
}

async function assertIdenticalReplicas(dataDir: string): Promise<void> {
  const contentsOf = async (id: number) => {
    const folder = join(dataDir, `broker-${id}`);
    const segments = (await readdir(folder, { recursive: true }))
      .filter((path) => path.endsWith(".log"))
      .sort();
    return Promise.all(
      segments.map(async (path) => [path, (await readFile(join(folder, path))).toString("base64")]),
    );
  };
  const [first = [], ...others] = await Promise.all(BROKERS.map(contentsOf));
  assert.ok(first.length > TOPICS.length);
  for (const other of others) assert.deepEqual(other, first);
}
