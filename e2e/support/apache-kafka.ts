import { randomBytes } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "dot-properties";
import { execa } from "execa";
import { restartableServer } from "./background";
import { QUICK_JVM_FLAGS } from "./java";
import { KAFKA_VERSION, type KafkaTool, kafkaJvmArgs, kafkaTool } from "./kafka-tools";
import { freePort } from "./network";

export interface ApacheKafkaOptions {
  /** Broker settings for every node. `listeners` adds to the node's own PLAINTEXT and CONTROLLER. */
  settings?: Record<string, string>;
  /** Each node is both broker and controller. Ids count from 0. */
  nodes?: number;
  /** Any release that runs in KRaft mode. */
  version?: string;
  jvmFlags?: string[];
  /** By listener name: a port to advertise in place of its own. */
  advertisedPorts?: Record<string, number>;
}

export type ApacheKafka = Awaited<ReturnType<typeof prepareApacheKafka>>;

/** Starts a real Apache Kafka on free loopback ports and a temporary folder, and waits until it serves. */
export async function startApacheKafka(options: ApacheKafkaOptions = {}) {
  const kafka = await prepareApacheKafka(options);
  try {
    await kafka.start();
  } catch (error) {
    await kafka.stop();
    throw error;
  }
  return kafka;
}

/** Configures and formats a cluster without starting it, so that its start alone can be timed. */
export async function prepareApacheKafka(options: ApacheKafkaOptions = {}) {
  const { nodes: count = 1, version = KAFKA_VERSION, jvmFlags = QUICK_JVM_FLAGS } = options;
  const { listeners: moreListeners, ...settings } = options.settings ?? {};
  const morePorts = (moreListeners?.match(/(?<=127\.0\.0\.1:)\d+/g) ?? []).map(Number);
  const jvmArgs = await kafkaJvmArgs(version);
  const folder = await mkdtemp(join(tmpdir(), "osprey-apache-kafka-"));
  const clusterId = Buffer.concat([Buffer.from([1]), randomBytes(15)]).toString("base64url");
  const addresses = await Promise.all(
    Array.from({ length: count }, async () => ({ port: await freePort(), controllerPort: await freePort() })),
  );
  const voters = addresses.map(({ controllerPort }, id) => `${id}@127.0.0.1:${controllerPort}`);

  const nodes = await Promise.all(
    addresses.map(async ({ port, controllerPort }, id) => {
      const file = join(folder, `${id}.properties`);
      const logDir = join(folder, `data-${id}`);
      const listeners = [`PLAINTEXT://127.0.0.1:${port}`, `CONTROLLER://127.0.0.1:${controllerPort}`];
      const properties = {
        "node.id": String(id),
        "process.roles": "broker,controller",
        "controller.listener.names": "CONTROLLER",
        "controller.quorum.voters": voters.join(","),
        listeners: listeners.concat(moreListeners ?? []).join(","),
        ...(options.advertisedPorts && {
          "advertised.listeners": advertise(listeners.concat(moreListeners ?? []), options.advertisedPorts),
        }),
        "log.dirs": logDir,
        ...smallClusterSettings(count),
        ...settings,
      };
      await writeFile(file, stringify(properties, { lineWidth: null }));
      const format = ["kafka.tools.StorageTool", "format", "--cluster-id", clusterId, "--config", file];
      await execa("java", [...QUICK_JVM_FLAGS, ...jvmArgs, ...format]);
      return {
        id,
        logDir,
        ...restartableServer("java", [...jvmFlags, ...jvmArgs, "kafka.Kafka", file], port, morePorts),
      };
    }),
  );

  const bootstrapServers = nodes.map(({ port }) => `127.0.0.1:${port}`).join(",");
  const kill = async () => void (await Promise.all(nodes.map((node) => node.kill())));
  return {
    bootstrapServers,
    clusterId,
    dataDir: folder,
    nodes,
    /** Runs one of Kafka's tools against this cluster and gives what it printed. */
    tool: (tool: KafkaTool, ...args: string[]) =>
      kafkaTool(tool, ["--bootstrap-server", bootstrapServers, ...args]),
    /** Starts every node on the ports and data that it had before. */
    start: async () => void (await Promise.all(nodes.map((node) => node.start()))),
    /** kill -9; the data stays. */
    kill,
    /** Kills the cluster and removes its data. */
    async stop() {
      await kill();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

const advertise = (listeners: string[], ports: Record<string, number>) =>
  listeners
    .join()
    .replace(/(\w+)(:\/\/[^:]+:)(\d+)/g, (_, name, host, port) => name + host + (ports[name] ?? port));

/** Kafka's defaults want three nodes, and its 50 partitions for each internal topic are slow to create. */
function smallClusterSettings(nodes: number) {
  const settings: Record<string, string> = { "group.initial.rebalance.delay.ms": "0" };
  for (const topic of ["offsets.topic", "transaction.state.log", "share.coordinator.state.topic"]) {
    settings[`${topic}.replication.factor`] = String(Math.min(nodes, 3));
    settings[`${topic}.num.partitions`] = String(nodes);
    if (topic !== "offsets.topic") settings[`${topic}.min.isr`] = "1";
  }
  return settings;
}
