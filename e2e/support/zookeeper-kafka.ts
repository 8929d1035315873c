import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "dot-properties";
import { type Background, startBackground } from "./background";
import { mavenJars, QUICK_JVM_FLAGS } from "./java";
import { freePort } from "./network";

/** One broker of a release before 4.0, with its ZooKeeper. */
export async function startWithZooKeeper(version: string) {
  const jars = await mavenJars(`kafka-server-${version}`, [`org.apache.kafka:kafka_2.13:${version}`]);
  const folder = await mkdtemp(join(tmpdir(), "osprey-old-kafka-"));
  const servers: Background[] = [];

  async function stop() {
    await Promise.all(servers.map((server) => server.kill()));
    await rm(folder, { recursive: true, force: true });
  }

  async function start(mainClass: string, settingsFor: (port: number) => Record<string, string>) {
    const [port, file] = [await freePort(), join(folder, `${mainClass}.properties`)];
    await writeFile(file, stringify(settingsFor(port), { lineWidth: null }));
    const server = startBackground("java", [...QUICK_JVM_FLAGS, "-cp", join(jars, "*"), mainClass, file]);
    servers.push(server);
    await server.waitForPort(port).catch((error) => stop().then(() => Promise.reject(error)));
    return `127.0.0.1:${port}`;
  }

  const zookeeper = await start("org.apache.zookeeper.server.quorum.QuorumPeerMain", (port) => ({
    dataDir: join(folder, "zookeeper"),
    clientPort: String(port),
    clientPortAddress: "127.0.0.1",
    "admin.enableServer": "false",
    "4lw.commands.whitelist": "srvr,mntr",
  }));
  const bootstrapServers = await start("kafka.Kafka", (port) => ({
    "zookeeper.connect": zookeeper,
    listeners: `PLAINTEXT://127.0.0.1:${port}`,
    "log.dirs": join(folder, "kafka"),
    "offsets.topic.replication.factor": "1",
    "offsets.topic.num.partitions": "1",
    "group.initial.rebalance.delay.ms": "0",
  }));
  return { bootstrapServers, zookeeper, stop };
}
