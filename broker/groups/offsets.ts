import { decodeVersioned, encodeVersioned } from "@/lib/wire/codec";
import { OffsetCommitKey, OffsetCommitValue } from "@/lib/wire/coordinator-records";
import type { RecordOrigin, StateRecord } from "../log/state-log";
import { getOrCreate } from "../system/maps";

/** Marks a commit that was past the log's end when it was made, so recovery does not take it for a lost tail. */
const BEYOND_LOG_HEADER = "osprey.beyond-log";
/** The last version of the record that has an expiry time. */
const VERSION_WITH_EXPIRY = 1;

export interface Commit {
  topic: string;
  partition: number;
  topicId: string;
  offset: bigint;
  leaderEpoch: number;
  metadata: string;
  commitTimestamp: bigint;
  expireTimestamp: bigint;
  wasBeyondLog: boolean;
}

export function commitRecord(group: string, commit: Commit): StateRecord {
  const version = commit.expireTimestamp >= 0n ? VERSION_WITH_EXPIRY : undefined;
  return {
    key: removalRecord(group, commit).key,
    value: encodeVersioned(OffsetCommitValue, commit, version),
    headers: commit.wasBeyondLog ? [{ key: BEYOND_LOG_HEADER, value: null }] : undefined,
  };
}

export function removalRecord(
  group: string,
  { topic, partition }: { topic: string; partition: number },
): StateRecord {
  return { key: encodeVersioned(OffsetCommitKey, { group, topic, partition }), value: null };
}

/** A commit as it stands in the log. */
export interface Committed {
  commit: Commit;
  origin: RecordOrigin;
}

type GroupOffsets = Map<string, Map<number, Committed>>;

/** Every group's committed offsets, and those that wait for a transaction to end. */
export class OffsetStore {
  private readonly committed = new Map<string, GroupOffsets>();
  /** By group, then by producer. */
  private readonly pending = new Map<string, Map<bigint, GroupOffsets>>();

  /** Returns the group that the record belongs to. */
  apply(record: StateRecord, origin: RecordOrigin): string {
    const { group, topic, partition } = decodeVersioned(OffsetCommitKey, record.key);
    if (!record.value) {
      this.remove(group, topic, partition);
      return group;
    }
    const { offset, leaderEpoch, metadata, commitTimestamp, expireTimestamp, topicId } = decodeVersioned(
      OffsetCommitValue,
      record.value,
    );
    const wasBeyondLog = record.headers?.some(({ key }) => key === BEYOND_LOG_HEADER) ?? false;
    const commit = {
      topic,
      partition,
      topicId,
      offset,
      leaderEpoch,
      metadata,
      commitTimestamp,
      expireTimestamp,
      wasBeyondLog,
    };
    const offsets = origin.transaction
      ? getOrCreate(
          getOrCreate(this.pending, group, () => new Map()),
          origin.transaction.producerId,
          () => new Map(),
        )
      : getOrCreate(this.committed, group, () => new Map());
    put(offsets, { commit, origin });
    return group;
  }

  endTransaction(producerId: bigint, committed: boolean, isInThisLog: (group: string) => boolean): void {
    for (const [group, byProducer] of this.pending) {
      const offsets = byProducer.get(producerId);
      if (!offsets || !isInThisLog(group)) continue;
      byProducer.delete(producerId);
      if (byProducer.size === 0) this.pending.delete(group);
      for (const { commit, origin } of committed ? entriesOf(offsets) : []) {
        // The later record wins, as it will when the log is compacted.
        const current = this.committed.get(group)?.get(commit.topic)?.get(commit.partition);
        if (current && current.origin.offset > origin.offset) continue;
        put(
          getOrCreate(this.committed, group, () => new Map()),
          { commit, origin: { offset: origin.offset } },
        );
      }
    }
  }

  get(group: string, topic: string, partition: number): Commit | undefined {
    return this.committed.get(group)?.get(topic)?.get(partition)?.commit;
  }

  byTopic(group: string): ReadonlyMap<string, ReadonlyMap<number, Committed>> {
    return this.committed.get(group) ?? new Map();
  }

  isPending(group: string, topic: string, partition: number): boolean {
    const byProducer = this.pending.get(group);
    return (
      byProducer !== undefined &&
      [...byProducer.values()].some((offsets) => offsets.get(topic)?.has(partition))
    );
  }

  forget(group: string): void {
    this.committed.delete(group);
    this.pending.delete(group);
  }

  has(group: string): boolean {
    return this.committed.has(group) || this.pending.has(group);
  }

  /** Those that wait for a transaction come last. */
  all(group: string): Committed[] {
    return this.tablesOf(group).flatMap(entriesOf);
  }

  hasTopic(group: string, topic: string): boolean {
    return this.tablesOf(group).some((offsets) => offsets.has(topic));
  }

  private tablesOf(group: string): GroupOffsets[] {
    const committed = this.committed.get(group);
    return [...(committed ? [committed] : []), ...(this.pending.get(group)?.values() ?? [])];
  }

  private remove(group: string, topic: string, partition: number): void {
    for (const offsets of this.tablesOf(group)) {
      const partitions = offsets.get(topic);
      if (partitions?.delete(partition) && partitions.size === 0) offsets.delete(topic);
    }
    if (this.committed.get(group)?.size === 0) this.committed.delete(group);
  }
}

function put(offsets: GroupOffsets, entry: Committed): void {
  getOrCreate(offsets, entry.commit.topic, () => new Map()).set(entry.commit.partition, entry);
}

const entriesOf = (offsets: GroupOffsets) =>
  [...offsets.values()].flatMap((partitions) => [...partitions.values()]);
