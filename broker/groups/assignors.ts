import { getOrCreate } from "../system/maps";

/** A partition as `TOPIC_ID:INDEX`, so that sets can hold it. */
export type PartitionKey = string;

export const partitionKey = (topicId: string, partition: number): PartitionKey => `${topicId}:${partition}`;

export function keysOf(
  topics: readonly { topicId: string; partitions: readonly number[] }[],
): PartitionKey[] {
  return topics.flatMap(({ topicId, partitions }) =>
    partitions.map((partition) => partitionKey(topicId, partition)),
  );
}

export function topicsOf(keys: Iterable<PartitionKey>): { topicId: string; partitions: number[] }[] {
  const topics = new Map<string, number[]>();
  for (const key of keys) {
    const [topicId, partition] = key.split(":") as [string, string];
    getOrCreate(topics, topicId, () => []).push(Number(partition));
  }
  return Array.from(topics, ([topicId, partitions]) => ({
    topicId,
    partitions: partitions.sort((a, b) => a - b),
  }));
}

export interface Subscriber {
  /** Stays the same when a static member restarts. */
  sortKey: string;
  topicIds: ReadonlySet<string>;
  current: ReadonlySet<PartitionKey>;
}

/** Gives each subscriber, in the same order, its partitions. */
type Assignor = (subscribers: Subscriber[], partitionCounts: Map<string, number>) => Set<PartitionKey>[];

interface Share extends Subscriber {
  assigned: Set<PartitionKey>;
}

const sharesOf = (subscribers: Subscriber[]): Share[] =>
  subscribers.map((entry) => ({ ...entry, assigned: new Set() }));

/** Topics with as many partitions are split alike, so a join finds both its sides on one member. */
const range: Assignor = (subscribers, partitionCounts) => {
  const shares = sharesOf(subscribers);
  const sorted = shares.toSorted((left, right) => (left.sortKey < right.sortKey ? -1 : 1));
  for (const [topicId, count] of partitionCounts) {
    const readers = sorted.filter(({ topicIds }) => topicIds.has(topicId));
    let next = 0;
    readers.forEach(({ assigned }, index) => {
      const end = next + Math.floor(count / readers.length) + (index < count % readers.length ? 1 : 0);
      for (; next < end; next++) assigned.add(partitionKey(topicId, next));
    });
  }
  return shares.map(({ assigned }) => assigned);
};

/** As even as the subscriptions allow, and a partition moves only where that makes it more even. */
const uniform: Assignor = (subscribers, partitionCounts) => {
  const shares = sharesOf(subscribers);
  const holders = new Map(
    shares.flatMap((share) => Array.from(share.current, (key) => [key, share] as const)),
  );
  const partitions: Placed[] = [...partitionCounts].flatMap(([topicId, count]) => {
    const readers = shares.filter(({ topicIds }) => topicIds.has(topicId));
    return Array.from({ length: readers.length > 0 ? count : 0 }, (_, index) => {
      const key = partitionKey(topicId, index);
      const holder = holders.get(key);
      const owner = holder?.topicIds.has(topicId) ? holder : undefined;
      owner?.assigned.add(key);
      return { key, readers, owner };
    });
  });
  for (const partition of partitions) if (!partition.owner) give(partition, lightestOf(partition.readers));
  balance(shares, partitions);
  return shares.map(({ assigned }) => assigned);
};

interface Placed {
  key: PartitionKey;
  readers: Share[];
  owner?: Share;
}

const lightestOf = (shares: Share[]) =>
  shares.reduce((best, share) => (share.assigned.size < best.assigned.size ? share : best));

function give(partition: Placed, share: Share): void {
  partition.owner?.assigned.delete(partition.key);
  partition.owner = share;
  share.assigned.add(partition.key);
}

/** The heaviest gives first, so that nobody gives a partition away and then needs another. */
function balance(shares: Share[], partitions: Placed[]): void {
  const byKey = new Map(partitions.map((partition) => [partition.key, partition]));
  const shed = ({ assigned }: Share): boolean => {
    const tried = new Set<Share[]>();
    for (const key of assigned) {
      const partition = byKey.get(key) as Placed;
      if (tried.has(partition.readers)) continue;
      tried.add(partition.readers);
      const lightest = lightestOf(partition.readers);
      if (lightest.assigned.size + 1 >= assigned.size) continue;
      give(partition, lightest);
      return true;
    }
    return false;
  };
  const heaviestFirst = [...shares];
  while (heaviestFirst.sort((left, right) => right.assigned.size - left.assigned.size).some(shed));
}

export const ASSIGNORS: Record<string, Assignor> = { uniform, range };
