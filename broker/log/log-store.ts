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

/** With the partition and the topic's id, a folder's name stays under 255 bytes. */
const FOLDER_NAME_LENGTH = 200;
const TOPIC_ID_LENGTH = ZERO_UUID.length;

export interface TopicLogs {
  metadata: TopicMetadata;
  logs: PartitionLog[];
}

export function logHome(storage: Storage, folder: string, maintenance: Maintenance): LogHome {
  const folderSync = new SharedSync(storage.clock, () => storage.syncFolder(folder));
  return { storage, syncFolder: () => folderSync.request(), maintain: (log) => maintenance.request(log) };
}

/** One broker's partitions, kept in step with the controller's metadata. */
export class LogStore {
  readonly byName = new Map<string, TopicLogs>();
  readonly byId = new Map<string, TopicLogs>();
  private readonly removals = new Set<Promise<void>>();

  constructor(
    private readonly home: LogHome,
    readonly folder: string,
    private readonly configs: Configs,
  ) {}

  /** Later versions of a request name a topic by its id, and leave the name empty. */
  find(name: string, topicId = ZERO_UUID): TopicLogs | undefined {
    return topicId === ZERO_UUID ? this.byName.get(name) : this.byId.get(topicId);
  }

  partition(name: string, index: number): PartitionLog | undefined {
    return this.byName.get(name)?.logs[index];
  }

  /** The partition of an internal topic that holds `key`, by Java's string hash as in Kafka. */
  partitionFor(name: string, key: string): number | undefined {
    const count = this.byName.get(name)?.logs.length;
    if (count === undefined || count === 1) return count && 0;
    let hash = 0;
    for (let index = 0; index < key.length; index++) hash = (Math.imul(hash, 31) + key.charCodeAt(index)) | 0;
    return (hash === -(2 ** 31) ? 0 : Math.abs(hash)) % count;
  }

  *all(): Generator<PartitionLog> {
    for (const { logs } of this.byId.values()) yield* logs;
  }

  async open(metadata: Metadata, crashed: boolean): Promise<void> {
    const { disk, report } = this.home.storage;
    const folders = new Set(disk.list(this.folder).map((name) => join(this.folder, name)));
    for (const topic of metadata.topic.values()) {
      const { logs } = this.attach(topic);
      for (const log of logs) if (folders.delete(log.folder)) await recoverLog(log, crashed);
      this.update(topic);
    }
    for (const folder of folders) {
      if (metadata.deletedTopicIds.has(folder.slice(-TOPIC_ID_LENGTH))) await disk.remove(folder);
      else report("warn", `${folder} belongs to no topic, and is left as it is`);
    }
    await Promise.all([crashed && this.home.syncFolder(), ...Array.from(this.all(), (log) => log.sync())]);

    metadata.watch("topic", (after, before) => (after ? this.update(after) : before && this.remove(before)));
    metadata.watch("config", () => {
      for (const topic of metadata.topic.values()) this.update(topic);
    });
  }

  /** Resolves once the folders of deleted topics are gone. */
  async settle(): Promise<void> {
    await Promise.all(this.removals);
  }

  private attach(metadata: TopicMetadata): TopicLogs {
    const topic = { metadata, logs: this.byId.get(metadata.id)?.logs ?? [] };
    const config = this.configs.logConfig(metadata.configs);
    for (let index = topic.logs.length; index < metadata.partitions.length; index++) {
      // The id keeps apart topics that differ only in case, and a new topic from a deleted namesake.
      const name = `${metadata.name.slice(0, FOLDER_NAME_LENGTH)}-${index}.${metadata.id}`;
      topic.logs.push(new PartitionLog(this.home, join(this.folder, name), config));
    }
    this.byName.set(metadata.name, topic);
    this.byId.set(metadata.id, topic);
    return topic;
  }

  private update(metadata: TopicMetadata): void {
    const { logs } = this.attach(metadata);
    const config = this.configs.logConfig(metadata.configs);
    metadata.partitions.forEach(({ leaderEpoch, startOffset }, index) => {
      const log = logs[index] as PartitionLog;
      const hasChanged = log.config !== config || startOffset > log.startOffset;
      log.config = config;
      log.leaderEpoch = leaderEpoch;
      // A power cut can take unsynced records that were already deleted. Their offsets stay used.
      if (startOffset > log.endOffset) {
        log.endOffset = startOffset;
        log.roll();
      }
      log.raiseStartOffset(startOffset);
      if (hasChanged && log.active) this.home.maintain(log);
    });
  }

  private remove({ id, name }: TopicMetadata): void {
    const { logs = [] } = this.byId.get(id) ?? {};
    this.byId.delete(id);
    this.byName.delete(name);
    const gone = new Refusal(ErrorCode.UnknownTopicOrPartition, `The topic ${name} has been deleted`);
    const { disk, report } = this.home.storage;
    const removal = Promise.all(logs.map((log) => log.close(gone)))
      .then(async () => {
        for (const log of logs) if (log.active) await disk.remove(log.folder);
      })
      .catch((error) => report("warn", `The files of ${name} stay until the next start: ${error.message}`))
      .finally(() => this.removals.delete(removal));
    this.removals.add(removal);
  }
}
