import { join } from "node:path";
import { ZERO_UUID } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import type { Configs } from "../config/configs";
import type { Metadata, TopicMetadata } from "../controller/metadata";
import { Refusal } from "../refusal";
import type { Maintenance } from "./maintenance";
import { type LogHome, PartitionLog } from "./partition-log";
import { recoverLog } from "./recovery";
import { SharedSync } from "./shared-sync";
import type { Storage } from "./storage";
import { truncateFiles } from "./truncate";

/** With the partition and the topic's id, a folder's name stays under 255 bytes. */
const FOLDER_NAME_LENGTH = 200;
const TOPIC_ID_LENGTH = ZERO_UUID.length;

/** A partition of which the broker holds no replica has a log too, which stays empty. */
export interface TopicLogs {
  metadata: TopicMetadata;
  logs: PartitionLog[];
}

export function logHome(storage: Storage, folder: string, maintenance: Maintenance): LogHome {
  const folderSync = new SharedSync(storage, () => storage.syncFolder(folder));
  return { storage, maintenance, syncFolder: () => folderSync.request() };
}

/** One broker's partitions, kept in step with the controller's metadata. */
export class LogStore {
  readonly byName = new Map<string, TopicLogs>();
  readonly byId = new Map<string, TopicLogs>();
  /** Truncations and removals that are under way. */
  private readonly chores = new Set<Promise<void>>();

  constructor(
    private readonly home: LogHome,
    readonly folder: string,
    private readonly configs: Configs,
    private readonly onReplaced: (topicId: string) => void,
  ) {}

  /** Later versions of a request name a topic by its id, and leave the name empty. */
  find(name: string, topicId = ZERO_UUID): TopicLogs | undefined {
    return topicId === ZERO_UUID ? this.byName.get(name) : this.byId.get(topicId);
  }

  partition(name: string, index: number): PartitionLog | undefined {
    return this.byName.get(name)?.logs[index];
  }

  *all(): Generator<PartitionLog> {
    for (const { logs } of this.byId.values()) yield* logs;
  }

  async open(metadata: Metadata, crashed: boolean): Promise<void> {
    const { disk, report } = this.home.storage;
    const folders = new Set(disk.list(this.folder).map((name) => join(this.folder, name)));
    for (const topic of [...metadata.topic.values()]) {
      for (const log of this.attach(topic).logs)
        if (folders.delete(log.folder)) await recoverLog(log, crashed);
    }
    for (const folder of folders) {
      if (metadata.deletedTopicIds.has(folder.slice(-TOPIC_ID_LENGTH))) await disk.remove(folder);
      else report("warn", `${folder} belongs to no topic, and is left as it is`);
    }
    await Promise.all([crashed && this.home.syncFolder(), ...Array.from(this.all(), (log) => log.sync())]);
  }

  async settle(): Promise<void> {
    while (this.chores.size > 0) await Promise.all(this.chores);
  }

  update(metadata: TopicMetadata): void {
    const { logs } = this.attach(metadata);
    const { nodeId } = this.configs;
    const config = this.configs.logConfig(metadata.configs);
    metadata.partitions.forEach(({ leader, leaderEpoch, startOffset, replicas, isr }, index) => {
      const log = logs[index] as PartitionLog;
      if (log.active && !replicas.includes(nodeId)) this.truncate(metadata.id, index, 0);
      if (log.config !== config && log.active) this.home.maintenance.request(log);
      log.config = config;
      // As in Kafka, a topic cannot ask for more replicas in sync than it has.
      log.isUnderMinIsr = isr.length < Math.min(config.minInSyncReplicas, replicas.length);
      log.setRole(leader === nodeId, leaderEpoch);
      if (!log.isLeader || log.offline) return;
      // A power cut can take unsynced records that were already deleted. Their offsets stay used.
      if (startOffset > log.endOffset) log.skipTo(startOffset);
      log.raiseStartOffset(startOffset);
    });
  }

  /** Replaces a replica's log with what recovery makes of its files once they are cut at `offset`. */
  truncate(topicId: string, index: number, offset: number): void {
    const old = this.byId.get(topicId)?.logs[index];
    if (!old || old.offline) return;
    this.doChore(`${old.folder} is offline until a restart`, async () => {
      await this.shut(old, new Refusal(ErrorCode.NotLeaderOrFollower));
      await truncateFiles(old, offset);
      const fresh = this.newLog(old.folder, old.config);
      if (this.home.storage.disk.exists(fresh.folder)) await recoverLog(fresh, true);
      await fresh.sync();
      const topic = this.byId.get(topicId);
      if (!topic) return fresh.close(old.offline as Refusal);
      topic.logs[index] = fresh;
      this.onReplaced(topicId);
    });
  }

  remove({ id, name }: TopicMetadata): void {
    const { logs = [] } = this.byId.get(id) ?? {};
    this.byId.delete(id);
    if (this.byName.get(name)?.metadata.id === id) this.byName.delete(name);
    const gone = new Refusal(ErrorCode.UnknownTopicOrPartition, `The topic ${name} has been deleted`);
    const truncations = logs.some(({ offline }) => offline) ? [...this.chores] : [];
    this.doChore(`The files of ${name} stay until the next start`, async () => {
      await Promise.all([...truncations, ...logs.map((log) => this.shut(log, gone))]);
      for (const log of logs) if (log.active) await this.home.storage.disk.remove(log.folder);
    });
  }

  private async shut(log: PartitionLog, reason: Refusal): Promise<void> {
    await log.close(reason);
    await this.home.maintenance.jobOn(log);
  }

  private doChore(consequence: string, work: () => Promise<void>): void {
    const chore = work()
      .catch((error) => this.home.storage.report("warn", `${consequence}: ${error.message}`))
      .finally(() => this.chores.delete(chore));
    this.chores.add(chore);
  }

  private newLog(folder: string, config: PartitionLog["config"]): PartitionLog {
    const log = new PartitionLog(this.home, folder, config);
    log.setRole(false, 0);
    return log;
  }

  private attach(metadata: TopicMetadata): TopicLogs {
    const topic = { metadata, logs: this.byId.get(metadata.id)?.logs ?? [] };
    for (let index = topic.logs.length; index < metadata.partitions.length; index++) {
      // The id keeps apart topics that differ only in case, and a new topic from a deleted namesake.
      const name = `${metadata.name.slice(0, FOLDER_NAME_LENGTH)}-${index}.${metadata.id}`;
      topic.logs.push(this.newLog(join(this.folder, name), this.configs.logConfig(metadata.configs)));
    }
    this.byName.set(metadata.name, topic);
    this.byId.set(metadata.id, topic);
    return topic;
  }
}
