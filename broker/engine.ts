import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { openBroker } from "./broker";
import { Configs } from "./config/configs";
import { formatAddress, listenersSetting, readListeners } from "./config/listeners";
import { readSettings } from "./config/settings";
import { Metadata } from "./controller/metadata";
import { lockFolder } from "./folder-lock";
import { BrokerServer } from "./network/server";
import { type BrokerHandle, type BrokerOptions, type DeclaredTopic, logToConsole } from "./options";
import { Refusal } from "./refusal";
import { StartError } from "./start-error";
import { systemClock } from "./system/clock";
import { scratchDisk, systemDisk } from "./system/disk";
import type { Report } from "./system/host";

/** Runs a broker in the calling thread. */
export async function startEngine(options: BrokerOptions = {}): Promise<BrokerHandle> {
  const { dataDir, host = "127.0.0.1", port = 0, onLog = logToConsole } = options;
  const report: Report = (level, message) => onLog({ level, message });
  const settings = readSettings({ listeners: listenersSetting({ host, port }), ...options.settings }, report);
  const listeners = readListeners(new Configs(settings, new Metadata()));

  const undo: (() => unknown)[] = [];
  let stopped: Promise<void> | undefined;
  const stop = () => {
    stopped ??= undo.reduceRight<Promise<void>>((before, step) => before.finally(step), Promise.resolve());
    return stopped;
  };
  try {
    const root = dataDir === undefined ? mkdtempSync(join(tmpdir(), "osprey-")) : resolve(dataDir);
    undo.push(
      dataDir === undefined ? () => rmSync(root, { recursive: true, force: true }) : lockFolder(root),
    );
    const disk = dataDir === undefined ? scratchDisk : systemDisk;
    const broker = await openBroker({ clock: systemClock, disk, report }, root, settings);
    undo.push(() => broker.close());

    for (const [name, { message }] of await broker.topics.ensure((options.topics ?? []).map(toNewTopic))) {
      throw new StartError(`The declared topic ${name} cannot be created: ${message}.`);
    }
    const server = new BrokerServer(broker);
    undo.push(() => server.close());
    const addresses: Record<string, string> = {};
    for (const listener of listeners)
      addresses[listener.name] = formatAddress((await server.listen(listener)).advertised);
    return { bootstrapServers: Object.values(addresses)[0] as string, listeners: addresses, stop };
  } catch (error) {
    await stop();
    if (!(error instanceof Refusal || (error as NodeJS.ErrnoException).syscall)) throw error;
    throw new StartError(
      `The broker cannot use its data folder (${(error as Error).message}). Check its space and permissions.`,
    );
  }
}

const toNewTopic = ({ name, partitions, configs = {} }: DeclaredTopic) => ({
  name,
  numPartitions: partitions,
  configs: Object.entries(configs).map(([key, value]) => ({ name: key, value: `${value}` })),
});
