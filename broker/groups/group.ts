import type { Configs } from "../config/configs";
import type { Metadata } from "../controller/metadata";
import type { StateRecord } from "../log/state-log";
import type { Clock } from "../system/clock";
import type { ConsumerGroup } from "./consumer-group";

/** What a group needs of its coordinator. */
export interface GroupHost {
  clock: Clock;
  configs: Configs;
  metadata: Metadata;
  /** Writes the records and applies them, or refuses and does neither. */
  commit(groupId: string, records: StateRecord[]): void;
  /** Writes what the group already holds in memory. Resolves once it is on disk. */
  store(groupId: string, record: StateRecord): Promise<void>;
  /** Makes a classic group of one whose last KIP-848 member has gone. */
  downgrade(group: ConsumerGroup): void;
}

/** Who sent a request. */
export interface Caller {
  version: number;
  clientId: string;
  clientHost: string;
}

/** Who claims to commit for a group. */
export interface Committer {
  generationIdOrMemberEpoch: number;
  memberId: string;
  groupInstanceId: string | null;
}

/** Refuses a commit for a single partition. */
export type PartitionCheck = (topicId: string, partition: number) => void;

export const isAnonymous = ({ generationIdOrMemberEpoch, memberId, groupInstanceId }: Committer) =>
  generationIdOrMemberEpoch < 0 && memberId === "" && groupInstanceId === null;

/** What the coordinator needs of a group of either protocol. */
export interface Group {
  readonly id: string;
  readonly type: "classic" | "consumer";
  readonly state: string;
  readonly protocolType: string;
  readonly isEmpty: boolean;
  /** Since when it has had no members, where that is known. Its offsets do not age before that. */
  readonly emptySinceMs: number;
  /** Undefined where the members' subscriptions cannot be read, so that any topic may be in use. */
  subscribedTopics(): Set<string> | undefined;
  checkCommit(committer: Committer, version: number, isTransactional: boolean): PartitionCheck | undefined;
  /** The records that remove it from the log. */
  tombstones(): StateRecord[];
  /** Starts the timers of a group that was read from the log. */
  resume(): void;
  close(): void;
}
