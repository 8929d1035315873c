import { CoordinatorType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { FindCoordinator, OffsetCommit, OffsetDelete, OffsetFetch } from "@/lib/wire/messages";
import { chunks } from "./chunks";
import type { KafkaClient } from "./client";
import type { Connection } from "./connection";
import { KafkaError, throwIfFailed } from "./errors";
import { listGroups } from "./groups";
import { describeMembers, type GroupProtocol, type Member, protocolOf } from "./members";
import { byTopic, PartitionMap, type Place } from "./partition-map";
import { whileCoordinatorMoves } from "./patience";

/** A request becomes one batch in the offsets topic, which takes 1 MiB by default. */
const COMMIT_BYTES_PER_REQUEST = 512 * 1024;
const COMMIT_RECORD_OVERHEAD_BYTES = 64;

export interface Commit {
  offset: bigint;
  /** The consumer's own note. Kafka Streams keeps its stream time there. */
  metadata: string;
}

export interface LiveGroup {
  name: string;
  coordinator: Connection;
  /** Undefined for a group that does not exist. */
  protocol: GroupProtocol | undefined;
  members: Member[];
  commits: PartitionMap<Commit>;
}

async function findCoordinator(client: KafkaClient, key: string): Promise<Connection> {
  const request = { key, keyType: CoordinatorType.Group, coordinatorKeys: [key] };
  const [answer] = await Promise.all([client.sendToAny(FindCoordinator, request), client.metadata([])]);
  const found = answer.coordinators[0] ?? answer;
  throwIfFailed(found);
  return client.broker(found.nodeId);
}

async function readCommits(coordinator: Connection, groupId: string) {
  const answer = await coordinator.send(OffsetFetch, { groupId, groups: [{ groupId }], requireStable: true });
  const group = answer.groups[0] ?? answer;
  throwIfFailed(group);
  const commits = new PartitionMap<Commit>();
  for (const { name: topic, partitions } of group.topics) {
    for (const { partitionIndex: partition, errorCode, committedOffset: offset, metadata } of partitions) {
      if (errorCode === ErrorCode.UnstableOffsetCommit) {
        throw new KafkaError(errorCode, `An open transaction is about to commit offsets of ${topic}`);
      }
      throwIfFailed({ errorCode });
      if (offset >= 0n) commits.set({ topic, partition }, { offset, metadata: metadata ?? "" });
    }
  }
  return commits;
}

/** A group as it is now. Unlike a sample, this may create the offsets topic. */
export function readGroup(client: KafkaClient, name: string): Promise<LiveGroup> {
  return whileCoordinatorMoves(async () => {
    const coordinator = await findCoordinator(client, name);
    const listed = (await listGroups(coordinator)).find(({ groupId }) => groupId === name);
    const protocol = listed && protocolOf(listed.groupType);
    const described = protocol && (await describeMembers(coordinator, protocol, [name])).get(name);
    // After the members, so that the last commit of one that is leaving is seen.
    const commits = protocol === "share" ? new PartitionMap<Commit>() : await readCommits(coordinator, name);
    return { name, coordinator, protocol, members: described?.members ?? [], commits };
  });
}

/** A null commit is removed. */
export type CommitChange = Place & { commit: Commit | null };

/** Stops at the first request that fails. Kafka takes each partition alone, so `onWritten` tells which it took. */
export async function writeCommits(
  { name: groupId, coordinator }: LiveGroup,
  changes: CommitChange[],
  onWritten: () => void,
): Promise<void> {
  function check({ topics }: { topics: { partitions: { errorCode: number }[] }[] }) {
    const results = topics.flatMap(({ partitions }) => partitions);
    for (const { errorCode } of results) if (errorCode === ErrorCode.None) onWritten();
    results.forEach(throwIfFailed);
  }
  const runsOf = <Change extends CommitChange>(some: Change[]) =>
    chunks(
      some,
      COMMIT_BYTES_PER_REQUEST,
      ({ topic, commit }) =>
        Buffer.byteLength(groupId + topic + (commit?.metadata ?? "")) + COMMIT_RECORD_OVERHEAD_BYTES,
    ).map(byTopic);

  for (const run of runsOf(changes.flatMap(({ commit, ...place }) => (commit ? { ...place, commit } : [])))) {
    const topics = run.map(({ topic, partitions }) => ({
      name: topic,
      partitions: partitions.map(({ partition, commit }) => ({
        partitionIndex: partition,
        committedOffset: commit.offset,
        committedMetadata: commit.metadata,
      })),
    }));
    check(await coordinator.send(OffsetCommit, { groupId, memberId: "", topics }));
  }
  for (const run of runsOf(changes.filter(({ commit }) => !commit))) {
    const topics = run.map(({ topic, partitions }) => ({
      name: topic,
      partitions: partitions.map(({ partition }) => ({ partitionIndex: partition })),
    }));
    const answer = await coordinator.send(OffsetDelete, { groupId, topics });
    throwIfFailed(answer);
    check(answer);
  }
}
