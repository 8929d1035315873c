import type { StateMachine, StateRecord } from "../log/state-log";

export type Overrides = Record<string, string>;

export interface PartitionMetadata {
  replicas: number[];
  isr: number[];
  leader: number;
  leaderEpoch: number;
  /** Set by DeleteRecords, which nothing in the log itself would remember. */
  startOffset: number;
  /** A reassignment under way, during which `replicas` has both the old and the new ones. */
  move?: { original: number[]; adding: number[]; removing: number[] };
}

export interface TopicMetadata {
  id: string;
  name: string;
  configs: Overrides;
  partitions: PartitionMetadata[];
}

export interface Acl {
  resourceType: number;
  resourceName: string;
  patternType: number;
  principal: string;
  host: string;
  operation: number;
  permissionType: number;
}

/** The keys and the salt are in base64. */
export interface ScramCredential {
  user: string;
  mechanism: number;
  iterations: number;
  salt: string;
  storedKey: string;
  serverKey: string;
}

export interface Quota {
  /** A null name is the default for its type. */
  entity: { entityType: string; entityName: string | null }[];
  values: Record<string, number>;
}

/** The tables of the metadata log. A record's key is `TABLE/KEY` and its value is JSON. */
export interface Tables {
  topic: TopicMetadata;
  config: Overrides;
  acl: Acl;
  scram: ScramCredential;
  quota: Quota;
  counter: number;
}

export type Watcher<Value> = (after: Value | undefined, before: Value | undefined, key: string) => void;

export const configKey = (resourceType: number, name: string) => `${resourceType}/${name}`;

export function metadataRecord<Table extends keyof Tables>(
  table: Table,
  key: string,
  value: Tables[Table] | null,
): StateRecord {
  return {
    key: Buffer.from(`${table}/${key}`),
    value: value === null ? null : Buffer.from(JSON.stringify(value)),
  };
}

/** What the controller has decided, as the sum of the metadata log. */
export class Metadata implements StateMachine {
  readonly topic = new Map<string, TopicMetadata>();
  readonly config = new Map<string, Overrides>();
  readonly acl = new Map<string, Acl>();
  readonly scram = new Map<string, ScramCredential>();
  readonly quota = new Map<string, Quota>();
  readonly counter = new Map<string, number>();
  readonly topicsByName = new Map<string, TopicMetadata>();
  /** Whose folders a crash may have left behind. */
  readonly deletedTopicIds = new Set<string>();
  partitionCount = 0;
  private readonly watchers: [keyof Tables, Watcher<never>][] = [];

  watch<Table extends keyof Tables>(table: Table, watcher: Watcher<Tables[Table]>): void {
    this.watchers.push([table, watcher]);
  }

  apply(record: StateRecord): void {
    const path = record.key.toString();
    const table = path.slice(0, path.indexOf("/")) as keyof Tables;
    const key = path.slice(table.length + 1);
    const rows: Map<string, unknown> = this[table];
    const before = rows.get(key);
    const after = record.value ? JSON.parse(record.value.toString()) : undefined;
    if (after === undefined) rows.delete(key);
    else rows.set(key, after);
    if (table === "topic") this.indexTopic(key, after, before as TopicMetadata | undefined);
    for (const [watched, watcher] of this.watchers)
      if (watched === table) watcher(after as never, before as never, key);
  }

  private indexTopic(id: string, after?: TopicMetadata, before?: TopicMetadata): void {
    this.partitionCount += (after?.partitions.length ?? 0) - (before?.partitions.length ?? 0);
    if (after) {
      this.topicsByName.set(after.name, after);
    } else {
      this.deletedTopicIds.add(id);
      if (before) this.topicsByName.delete(before.name);
    }
  }
}
