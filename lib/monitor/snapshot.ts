import type { Reason } from "@/lib/contract/groups-lag";
import type { GroupType, LagSecondsBasis, Status } from "@/lib/contract/groups-status";
import type { Mark } from "@/lib/contract/history";
import type { Member } from "@/lib/kafka/members";
import type { OngoingMove } from "@/lib/kafka/replicas";
import type { PartitionTable } from "./partition-table";
import type { PositionTable } from "./position-table";
import type { Scrape } from "./scraper";

/** One cluster at one moment. Nothing in it changes once it is published. A number is NaN when unknown. */
export interface Snapshot {
  clusterId: string;
  /** Milliseconds since 1970. */
  sampledAt: number;
  /** By id. */
  brokers: readonly Broker[];
  topics: ReadonlyMap<string, Topic>;
  groups: ReadonlyMap<string, Group>;
  /** Some coordinator did not answer, so a group that is absent may still exist. */
  groupsIncomplete: boolean;
  partitions: PartitionTable;
  positions: PositionTable;
  totals: Totals;
  /** The reassignments under way; null when the cluster did not tell. */
  moves: readonly OngoingMove[] | null;
  /** The rebalances, rewinds and leader changes since the sample before. */
  marks: readonly Mark[];
}

/** Per second. */
export interface Inflow {
  messagesIn: number;
  /** An estimate, from the growth of the logs. */
  bytesIn: number;
}

/** Internal topics count in `size` alone. */
export interface Totals extends Inflow {
  consumed: number;
  lag: bigint;
  /** The worst group's. */
  lagSeconds: number;
  /** Of every replica. */
  size: bigint | null;
  /** Some partition or coordinator did not answer, so the sums are too low. */
  incomplete: boolean;
  offlinePartitions: number;
  underReplicatedPartitions: number;
}

export interface LogDir {
  path: string;
  online: boolean;
  size: bigint;
  /** Of its volume. */
  totalBytes: bigint | null;
  freeBytes: bigint | null;
}

export interface Broker extends Inflow {
  id: number;
  /** Null for a broker that holds replicas but was never seen running. */
  address: { host: string; port: number } | null;
  rack: string | null;
  /** `down` is no longer listed by the cluster; `unreachable` is listed, but does not answer us. */
  state: "up" | "unreachable" | "down";
  leaders: number;
  replicas: number;
  outOfSyncReplicas: number;
  size: bigint | null;
  logDirs: readonly LogDir[];
  /** The volume of the fullest log folder; `used` is from 0 to 1. */
  disk: { totalBytes: bigint; freeBytes: bigint; used: number } | null;
  /** Null without a metrics address, and until its first answer. */
  scrape: Scrape | null;
}

/** Where a topic's partitions lie in the partition table: partition `p` is row `firstRow + p`. */
export interface TopicLayout {
  name: string;
  /** Null on brokers too old to have topic ids. */
  id: string | null;
  internal: boolean;
  firstRow: number;
  partitionCount: number;
}

/** What a topic's settings promise to keep. -1 is no limit. */
export interface Retention {
  policy: string;
  ms: bigint;
  bytes: bigint;
  minInSyncReplicas: number;
}

export interface Topic extends TopicLayout, Inflow {
  /** Null when the cluster does not tell. */
  retention: Retention | null;
  replicationFactor: number;
  offlinePartitions: number;
  underReplicatedPartitions: number;
  /** Log end minus log start. Null, like `size` and `lag`, unless every partition answered. */
  messages: bigint | null;
  /** Of the leaders' logs. */
  size: bigint | null;
  /** Over all its groups. */
  consumed: number;
  lag: bigint | null;
  lagSeconds: number;
  groups: Group[];
  /** One of its partitions, or the coordinator of one of its groups, did not answer. */
  incomplete: boolean;
  /** The Streams application whose repartition or changelog topic this is. */
  streamsApplication: string | null;
}

/** A group's place in one topic: partition `p` is row `firstRow + p` of the position table. */
export interface Subscription {
  topic: Topic;
  firstRow: number;
}

/** What docs/lag.md defines, for a partition, a topic or a group. */
export interface LagFigures {
  /** Null, like `offsetLag`, with no commit. */
  lag: bigint | null;
  lagIsUpperBound: boolean;
  offsetLag: bigint | null;
  lagSeconds: number;
  lagSecondsBasis: LagSecondsBasis;
  /** For alerts: `lag` without what may be only trailing markers. */
  provenLag: number;
  /** For alerts: how long the first unread record has waited for certain. */
  provenLagSeconds: number;
  /** `unknown` is neither good nor bad news. */
  status: Status;
  reason: Reason;
  secondsUntilLoss: number;
  /** Per second. */
  consumed: number;
  /** Some partitions did not answer, and the sums leave them out. */
  incomplete: boolean;
}

export interface Group {
  name: string;
  type: GroupType;
  state: string;
  assignor: string;
  coordinator: number;
  members: readonly Member[];
  /** By topic name. */
  subscriptions: readonly Subscription[];
  figures: LagFigures;
  /** Within the last `REBALANCE_WINDOW_MS`. */
  recentRebalances: number;
  isStreamsApplication: boolean;
  /** The cluster refused to let us read one of its topics. */
  offsetsOnly: boolean;
  /** Its coordinator told its commits. */
  answered: boolean;
}
