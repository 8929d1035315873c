import { ErrorCode } from "@/lib/wire/errors";
import { Configs, nodeIdOf } from "./config/configs";
import { Controller } from "./controller/controller";
import { Metadata } from "./controller/metadata";
import { Topics } from "./controller/topics";
import { openDataFolder } from "./data-folder";
import { ReadBuffers } from "./fetch/read-buffers";
import { FetchSessions } from "./fetch/sessions";
import { GroupCoordinator } from "./groups/coordinator";
import { alignOffsetsWithLogs, removeTopicOffsets } from "./groups/offset-upkeep";
import { startHousekeeping } from "./housekeeping";
import { writeCheckpoint } from "./log/checkpoint";
import { DiskReserve } from "./log/disk-reserve";
import { LogStore, logHome } from "./log/log-store";
import { Maintenance, needsCheckpoint } from "./log/maintenance";
import { PartitionLog } from "./log/partition-log";
import { recoverLog } from "./log/recovery";
import { replayState } from "./log/state-log";
import { Storage } from "./log/storage";
import type { Endpoint } from "./network/session";
import { attempt, Refusal } from "./refusal";
import { Authorizer } from "./security/authorizer";
import { Quotas } from "./security/quotas";
import type { Host } from "./system/host";
import { TransactionCoordinator } from "./transactions/coordinator";

const METADATA_LOG_CONFIGS = { "cleanup.policy": "compact", "segment.bytes": `${8 * 1024 * 1024}` };

/** The parts of a running broker, which is what a request's handler works with. */
export interface Broker {
  host: Host;
  clusterId: string;
  configs: Configs;
  limits: { frameBytes: number; saslFrameBytes: number };
  metadata: Metadata;
  metadataLog: PartitionLog;
  controller: Controller;
  topics: Topics;
  logs: LogStore;
  maintenance: Maintenance;
  reserve: DiskReserve;
  fetchSessions: FetchSessions;
  readBuffers: ReadBuffers;
  groups: GroupCoordinator;
  transactions: TransactionCoordinator;
  authorizer: Authorizer;
  quotas: Quotas;
  endpoints: Endpoint[];
  /** Flushes and closes every log. */
  close(): Promise<void>;
}

/** Recovers a broker from its folder. It has no sockets: connections are brought to it. */
export async function openBroker(host: Host, root: string, settings: Map<string, string>): Promise<Broker> {
  const { clock, disk, report } = host;
  const storage = new Storage(host);
  const folder = await openDataFolder(storage, root, nodeIdOf(settings));
  const maintenance = new Maintenance(host);
  const metadata = new Metadata();
  const configs = new Configs(settings, metadata);

  const metadataConfig = new Configs(new Map(), new Metadata()).logConfig(METADATA_LOG_CONFIGS);
  const metadataLog = new PartitionLog(
    logHome(storage, root, maintenance),
    folder.metadataFolder,
    metadataConfig,
  );
  if (disk.exists(metadataLog.folder)) await recoverLog(metadataLog, folder.crashed);
  await metadataLog.sync();
  await replayState(metadataLog, metadata);
  const controller = new Controller(metadata, metadataLog, [configs.nodeId]);
  const topics = new Topics(controller, configs);

  const logs = new LogStore(logHome(storage, folder.brokerFolder, maintenance), folder.brokerFolder, configs);
  await logs.open(metadata, folder.crashed);
  const groups = new GroupCoordinator(clock, configs, metadata, logs);
  const transactions = new TransactionCoordinator(clock, controller, logs);
  const broker: Broker = {
    host,
    clusterId: folder.clusterId,
    configs,
    limits: {
      frameBytes: configs.number("socket.request.max.bytes"),
      saslFrameBytes: configs.number("sasl.server.max.receive.size"),
    },
    metadata,
    metadataLog,
    controller,
    topics,
    logs,
    maintenance,
    reserve: new DiskReserve(host, root, configs.number("osprey.disk.reserve.bytes")),
    fetchSessions: new FetchSessions(clock, configs.number("max.incremental.fetch.session.cache.slots")),
    readBuffers: new ReadBuffers(),
    groups,
    transactions,
    authorizer: new Authorizer(configs, metadata),
    quotas: new Quotas(clock, configs, metadata),
    endpoints: [],
    async close() {
      stopHousekeeping();
      groups.close();
      transactions.close();
      if (await closeLogs([...logs.all(), metadataLog], maintenance)) folder.markClean();
      await logs.settle();
    },
  };

  await groups.load();
  await transactions.load();
  // Lowered commits are on disk before the offsets that they point at can be used again.
  alignOffsetsWithLogs(groups, logs, report);
  await Promise.all(logs.find(groups.log.topic)?.logs.map((log) => log.sync()) ?? []);
  if (folder.crashed) await topics.bumpLeaderEpochs();
  metadata.watch("topic", (after, before) => {
    if (before && !after) attempt(() => removeTopicOffsets(groups, before.name));
  });
  const stopHousekeeping = startHousekeeping(broker);
  return broker;
}

/** Returns whether everything reached the disk. */
async function closeLogs(logs: PartitionLog[], maintenance: Maintenance): Promise<boolean> {
  const idle = maintenance.stop();
  const closed = new Refusal(ErrorCode.NotLeaderOrFollower, "The broker is stopping");
  const results = await Promise.allSettled(
    logs.map(async (log) => {
      try {
        // A checkpoint must not meet a job that is rewriting segments.
        if (needsCheckpoint(log) && maintenance.current !== log) await writeCheckpoint(log).catch(() => {});
        for (let syncing = log.sync(); syncing; syncing = log.sync()) await syncing;
      } finally {
        await log.close(closed);
      }
    }),
  );
  await idle;
  return results.every(({ status }) => status === "fulfilled");
}
