import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { restartableServer } from "./background";
import { freePortsInARow } from "./network";
import { ensureBuilt, OSPREY_BIN } from "./osprey";

export interface BrokerProcessOptions {
  /** Broker settings. `listeners` adds to the broker's own PLAINTEXT listener. */
  settings?: Record<string, string>;
  /** They take consecutive ports. */
  brokers?: number;
  /** The process's limit of open files. */
  openFiles?: number;
}

/** A real `osprey broker` process on a free port and a temporary folder, not yet started. */
export async function prepareBrokerProcess({
  settings = {},
  brokers = 1,
  openFiles,
}: BrokerProcessOptions = {}) {
  await ensureBuilt();
  const dataDir = await mkdtemp(join(tmpdir(), "osprey-broker-"));
  const port = await freePortsInARow(brokers);
  const bootstrapServers = `127.0.0.1:${port}`;
  const listeners = settings.listeners && {
    listeners: `PLAINTEXT://${bootstrapServers},${settings.listeners}`,
  };
  const args = [
    ...[
      OSPREY_BIN,
      "broker",
      "--data-dir",
      dataDir,
      "--broker-port",
      String(port),
      "--brokers",
      String(brokers),
    ],
    ...Object.entries({ ...settings, ...listeners }).flatMap(([key, value]) => ["--set", `${key}=${value}`]),
  ];
  const server = openFiles
    ? restartableServer(
        "sh",
        ["-c", `ulimit -n ${openFiles} && exec "$0" "$@"`, process.execPath, ...args],
        port,
      )
    : restartableServer(process.execPath, args, port);
  return {
    ...server,
    bootstrapServers,
    dataDir,
    async stop() {
      await server.kill();
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}
