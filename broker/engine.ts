import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Cluster } from "./cluster";
import { Configs } from "./config/configs";
import { listenersSetting, readListeners } from "./config/listeners";
import { readSettings } from "./config/settings";
import { Metadata } from "./controller/metadata";
import { lockFolder } from "./folder-lock";
import { Nodes } from "./network/nodes";
import {
  type BrokerHandle,
  type BrokerOptions,
  type DeclaredTopic,
  logToConsole,
  MAX_BROKERS,
} from "./options";
import { Refusal } from "./refusal";
import { listenForRegistry } from "./registry/listen";
import { StartError } from "./start-error";
import { systemClock } from "./system/clock";
import { scratchDisk, systemDisk } from "./system/disk";
import type { Report } from "./system/host";

/** Runs one or more brokers in the calling thread. */
export async function startEngine(options: BrokerOptions = {}): Promise<BrokerHandle> {
  const { dataDir, host = "127.0.0.1", port = 0, brokers = 1, onLog = logToConsole } = options;
  if (!Number.isInteger(brokers) || brokers < 1 || brokers > MAX_BROKERS) {
    throw new StartError(`The number of brokers must be from 1 to ${MAX_BROKERS}.`);
  }
  const report: Report = (level, message) => onLog({ level, message });
  const settings = readSettings({ listeners: listenersSetting({ host, port }), ...options.settings }, report);
  const configs = new Configs(settings, new Metadata());
  const listeners = readListeners(configs);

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
    const cluster = await Cluster.open({ clock: systemClock, disk, report }, root, settings, brokers);
    undo.push(() => cluster.close());

    for (const [name, { message }] of await cluster.shared.topics.ensure(
      (options.topics ?? []).map(toNewTopic),
    )) {
      throw new StartError(`The declared topic ${name} cannot be created: ${message}.`);
    }
    const nodes = new Nodes(cluster, listeners);
    undo.push(() => nodes.close());
    const addresses = await nodes.listen();
    const registry = configs.flag("osprey.registry.enable")
      ? await listenForRegistry(cluster, configs, listeners)
      : undefined;
    undo.push(() => registry?.close());
    const metrics = options.metrics
      ? await (await import("./metrics/endpoint")).serveMetrics(cluster)
      : undefined;
    undo.push(() => metrics?.close());
    return {
      bootstrapServers: Object.values(addresses)[0] as string,
      listeners: addresses,
      registryUrl: registry?.url,
      metricsUrl: metrics?.url,
      brokers: async () => nodes.describe(),
      startBroker: (id) => nodes.start(id),
      stopBroker: (id) => nodes.stop(id),
      pauseBroker: (id) => nodes.pause(id),
      stop,
    };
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
