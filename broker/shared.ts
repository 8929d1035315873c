import { Configs, nodeIdOf } from "./config/configs";
import { Controller } from "./controller/controller";
import { Leadership } from "./controller/leadership";
import { Metadata } from "./controller/metadata";
import { Topics } from "./controller/topics";
import { openDataFolder } from "./data-folder";
import { DiskReserve } from "./log/disk-reserve";
import { logHome } from "./log/log-store";
import { Maintenance } from "./log/maintenance";
import { PartitionLog } from "./log/partition-log";
import { recoverLog } from "./log/recovery";
import { replayState } from "./log/state-log";
import { Storage } from "./log/storage";
import { USUAL_REPLICATION_FACTOR } from "./replication/start-up";
import { Authorizer } from "./security/authorizer";
import { BufferPool } from "./system/buffer-pool";
import type { Host } from "./system/host";

const METADATA_LOG_CONFIGS = { "cleanup.policy": "compact", "segment.bytes": `${8 * 1024 * 1024}` };
const REPLICATION_FACTOR_KEYS = [
  "default.replication.factor",
  "offsets.topic.replication.factor",
  "transaction.state.log.replication.factor",
];

/** What all the brokers have in common. */
export interface Shared {
  host: Host;
  storage: Storage;
  clusterId: string;
  metadata: Metadata;
  metadataLog: PartitionLog;
  controller: Controller;
  topics: Topics;
  leadership: Leadership;
  authorizer: Authorizer;
  maintenance: Maintenance;
  reserve: DiskReserve;
  buffers: BufferPool;
}

/** Opens the data folder and reads the metadata. `first` is the configuration that the controller goes by. */
export async function openShared(host: Host, root: string, given: Map<string, string>, brokerCount: number) {
  const nodeIds = Array.from({ length: brokerCount }, (_, index) => nodeIdOf(given) + index);
  const storage = new Storage(host);
  const folder = await openDataFolder(storage, root);
  const maintenance = new Maintenance(host);
  const metadata = new Metadata();
  const metadataConfig = new Configs(new Map(), new Metadata()).logConfig(METADATA_LOG_CONFIGS);
  const metadataLog = new PartitionLog(
    logHome(storage, root, maintenance),
    folder.metadataFolder,
    metadataConfig,
  );
  if (host.disk.exists(metadataLog.folder)) await recoverLog(metadataLog, folder.crashed);
  await metadataLog.sync();
  await replayState(metadataLog, metadata);

  const factor = `${Math.min(brokerCount, USUAL_REPLICATION_FACTOR)}`;
  const defaults = brokerCount > 1 ? REPLICATION_FACTOR_KEYS.map((key) => [key, factor] as const) : [];
  const configsOf = (nodeId: number) =>
    new Configs(
      brokerCount > 1 ? new Map([...defaults, ...given, ["node.id", `${nodeId}`]]) : given,
      metadata,
    );
  const configs = new Map(nodeIds.map((nodeId) => [nodeId, configsOf(nodeId)]));
  const first = configs.get(nodeIdOf(given)) as Configs;
  const controller = new Controller(metadata, metadataLog, nodeIds);
  const shared: Shared = {
    host,
    storage,
    clusterId: folder.clusterId,
    metadata,
    metadataLog,
    controller,
    topics: new Topics(controller, first),
    leadership: new Leadership(controller, first),
    authorizer: new Authorizer(first, metadata),
    maintenance,
    reserve: new DiskReserve(host, root, first.number("osprey.disk.reserve.bytes")),
    buffers: new BufferPool(),
  };
  return { shared, configs, first, folder };
}
