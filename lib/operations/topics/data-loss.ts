import type { ConfigChange, ConfigEntry, DataLoss } from "@/lib/contract/topics-configs";
import type { KafkaClient } from "@/lib/kafka/client";
import { listOffsets } from "@/lib/kafka/offsets";
import { Routes } from "@/lib/kafka/routes";
import { deletesOldRecords, isCompacted, RETENTION_KEYS, toRetention } from "@/lib/monitor/retention";
import type { Retention, Snapshot, Topic } from "@/lib/monitor/snapshot";
import { addCount } from "@/lib/monitor/unknown";
import { exact } from "../clusters/json";

/** By partition, the offset below which records may go. A partition that did not answer is absent. */
type Cuts = Map<number, bigint>;

function tightens(limit: "ms" | "bytes", before: Retention, after: Retention): boolean {
  if (!deletesOldRecords(after) || after[limit] < 0n) return false;
  return !deletesOldRecords(before) || before[limit] < 0n || after[limit] < before[limit];
}

function cutEach({ partitions }: Snapshot, topic: Topic, cut: (row: number) => bigint | null): Cuts {
  const cuts: Cuts = new Map();
  for (let partition = 0; partition < topic.partitionCount; partition++) {
    const row = topic.firstRow + partition;
    const offset = partitions.messages(row) === null ? null : cut(row);
    if (offset !== null) cuts.set(partition, offset);
  }
  return cuts;
}

async function cutByTime(client: KafkaClient, snapshot: Snapshot, topic: Topic, ms: bigint): Promise<Cuts> {
  const { leader, logEnd } = snapshot.partitions;
  const routes = new Routes();
  for (let partition = 0; partition < topic.partitionCount; partition++) {
    routes.add(leader[topic.firstRow + partition] as number, topic.name, partition);
  }
  const firstKept: Cuts = new Map();
  const oldestKept = BigInt(Date.now()) - ms;
  // Negative times have other meanings to ListOffsets.
  await listOffsets(client, routes, oldestKept > 0n ? oldestKept : 0n, (_, partition, offset) => {
    firstKept.set(topic.firstRow + partition, offset);
  });
  return cutEach(snapshot, topic, (row) => {
    const offset = firstKept.get(row) ?? null;
    return offset === -1n ? (logEnd[row] as bigint) : offset;
  });
}

function cutBySize(snapshot: Snapshot, topic: Topic, limit: bigint): Cuts {
  const { partitions } = snapshot;
  return cutEach(snapshot, topic, (row) => {
    const size = partitions.size(row);
    if (size === null) return null;
    const excess =
      size > limit ? ((partitions.messages(row) as bigint) * (size - limit) + size - 1n) / size : 0n;
    return (partitions.logStart[row] as bigint) + excess;
  });
}

/** The groups that have unread records below the cuts. */
export function groupsBehind({ topics, positions }: Snapshot, name: string, cuts: Cuts): string[] {
  const topic = topics.get(name);
  const unread = (topic?.groups ?? []).filter(({ subscriptions }) => {
    const firstRow = subscriptions.find((subscription) => subscription.topic.name === name)
      ?.firstRow as number;
    return [...cuts].some(([partition, cut]) => {
      const row = firstRow + partition;
      const isSampled = partition < (topic?.partitionCount ?? 0);
      return isSampled && (positions.lag[row] as bigint) > 0n && (positions.committed[row] as bigint) < cut;
    });
  });
  return unread.map((group) => group.name).sort();
}

function amountOf(snapshot: Snapshot, topic: Topic, cuts: Cuts) {
  const { partitions } = snapshot;
  let records = 0n;
  let bytes: bigint | null = null;
  const cutting = [...cuts].filter(
    ([partition, cut]) => cut > (partitions.logStart[topic.firstRow + partition] as bigint),
  );
  for (const [partition, cut] of cutting) {
    const row = topic.firstRow + partition;
    const [size, messages] = [partitions.size(row), partitions.messages(row) as bigint];
    const gone = cut - (partitions.logStart[row] as bigint);
    records += gone;
    // The records may have come after the snapshot.
    bytes = addCount(bytes, size === null || gone >= messages ? size : (size * gone) / messages);
  }
  const unreadBy = groupsBehind(snapshot, topic.name, new Map(cutting));
  return { records: String(records), bytes: exact(bytes), unreadBy };
}

/** What the changes put past retention, or up for compaction, that was safe before. */
export async function dataLossOf(
  client: KafkaClient,
  snapshot: Snapshot | null,
  name: string,
  entries: ConfigEntry[],
  allChanges: ConfigChange[],
): Promise<DataLoss | null> {
  const changes = allChanges.filter((change) => RETENTION_KEYS.includes(change.name));
  if (changes.length === 0) return null;
  const current = (key: string) => entries.find((entry) => entry.name === key)?.value;
  const before = toRetention(current);
  const after = toRetention((key) => changes.find((change) => change.name === key)?.after ?? current(key));

  const topic = snapshot?.topics.get(name);
  const unknown: DataLoss = {
    cause: "retention-time",
    records: "0",
    bytes: null,
    incomplete: true,
    unreadBy: [],
  };
  // A default that the cluster does not tell could be anything.
  if (!snapshot || !topic || changes.some((change) => change.after === null)) return unknown;

  const causes: [DataLoss["cause"], Cuts][] = [];
  if (tightens("ms", before, after))
    causes.push(["retention-time", await cutByTime(client, snapshot, topic, after.ms)]);
  if (tightens("bytes", before, after))
    causes.push(["retention-size", cutBySize(snapshot, topic, after.bytes)]);
  if (isCompacted(after) && !isCompacted(before)) {
    causes.push(["compaction", cutEach(snapshot, topic, (row) => snapshot.partitions.logEnd[row] as bigint)]);
  }

  const furthest: Cuts = new Map();
  for (const [partition, cut] of causes.flatMap(([, cuts]) => [...cuts])) {
    if (cut > (furthest.get(partition) ?? -1n)) furthest.set(partition, cut);
  }
  const recordsOf = (cuts: Cuts) => Number(amountOf(snapshot, topic, cuts).records);
  const [main] = causes.sort(([, a], [, b]) => recordsOf(b) - recordsOf(a));
  const incomplete = causes.some(([, cuts]) => cuts.size < topic.partitionCount);
  const amount = amountOf(snapshot, topic, furthest);
  return main && (incomplete || amount.records !== "0") ? { cause: main[0], ...amount, incomplete } : null;
}
