import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { stringify } from "dot-properties";
import { startBackground } from "./background";
import { javaProgram } from "./clients/programs";

const STRINGS = "org.apache.kafka.connect.storage.StringConverter";

/** Apache Kafka's own distributed Connect worker, with the connector JournalSink. */
export async function startConnectWorker(bootstrapServers: string, port: number) {
  const folder = await mkdtemp(join(tmpdir(), "osprey-connect-"));
  const file = join(folder, "worker.properties");
  const storage = ["config", "offset", "status"].flatMap((name) => [
    [`${name}.storage.topic`, `connect-${name}`],
    [`${name}.storage.replication.factor`, "1"],
    ...(name === "config" ? [] : [[`${name}.storage.partitions`, "1"]]),
  ]);
  const properties = {
    ...Object.fromEntries(storage),
    "bootstrap.servers": bootstrapServers,
    listeners: `http://127.0.0.1:${port}`,
    "group.id": "connect-workers",
    "key.converter": STRINGS,
    "value.converter": STRINGS,
    "offset.flush.interval.ms": "200",
    // Scanning every jar for plugins takes many seconds.
    "plugin.discovery": "service_load",
  };
  await writeFile(file, stringify(properties, { lineWidth: null }));
  const services = join(folder, "META-INF", "services");
  await mkdir(services, { recursive: true });
  await writeFile(join(services, "org.apache.kafka.connect.sink.SinkConnector"), "JournalSink");

  const [java, args] = await javaProgram("org.apache.kafka.connect.cli.ConnectDistributed", file);
  const classPath = args.indexOf("-cp") + 1;
  const worker = startBackground(java, args.with(classPath, args[classPath] + delimiter + folder));
  const url = `http://127.0.0.1:${port}`;
  const isHealthy = () =>
    fetch(`${url}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  await worker.waitUntil("it was healthy", isHealthy, 200);
  return {
    folder,
    /** Asks the worker itself. */
    get: async (path: string) => (await fetch(url + path)).json(),
    async stop() {
      await worker.kill();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
