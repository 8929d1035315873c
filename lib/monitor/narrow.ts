import type { Access } from "@/lib/contract/access";
import type { Metric, SeriesKind } from "@/lib/contract/series";
import { totalsOf } from "./analyst";
import { figuresOf } from "./figures";
import { addToTopics } from "./group-tracker";
import type { Group, Snapshot, Topic } from "./snapshot";
import { addCount, known } from "./unknown";

export const FROM_GROUPS: readonly Metric[] = ["consumed", "lag", "lagSeconds"];

function narrowGroup(
  whole: Snapshot,
  group: Group,
  topics: Map<string, Topic>,
  sees: (topic: string) => boolean,
) {
  const subscriptions = group.subscriptions.flatMap(({ topic: { name }, firstRow }) => {
    const topic = topics.get(name);
    return topic ? { topic, firstRow } : [];
  });
  const members = group.members.map((member) => ({
    ...member,
    assignment: member.assignment.filter(({ topic }) => sees(topic)),
  }));
  if (subscriptions.length === group.subscriptions.length) return { ...group, subscriptions, members };
  const figures = figuresOf(whole, subscriptions);
  if (!group.answered) {
    figures.reason = { code: "unavailable", partitions: figures.reason.partitions };
    figures.incomplete = true;
  }
  return { ...group, subscriptions, members, figures };
}

function sizeOfReplicas({ partitions }: Snapshot, topics: Iterable<Topic>) {
  let size = 0n;
  for (const { firstRow, partitionCount } of topics) {
    const slots = partitions.slotSize.subarray(
      partitions.firstSlot[firstRow],
      partitions.firstSlot[firstRow + partitionCount],
    );
    for (const slot of slots) size = addCount(size, known(slot)) as bigint;
  }
  return size;
}

function build(whole: Snapshot, cluster: string, access: Access): Snapshot {
  const seesTopic = (topic: string) => access.allows({ cluster, topic });
  const seesGroup = (group: string) => access.allows({ cluster, group });

  const topics = new Map<string, Topic>();
  for (const topic of whole.topics.values()) {
    if (!seesTopic(topic.name)) continue;
    const { streamsApplication: application, groups, messages } = topic;
    topics.set(topic.name, {
      ...topic,
      groups: [],
      lag: null,
      lagSeconds: Number.NaN,
      consumed: Number.NaN,
      incomplete: groups.some(({ answered }) => !answered) ? messages === null : topic.incomplete,
      streamsApplication: application !== null && seesGroup(application) ? application : null,
    });
  }
  const groups = new Map<string, Group>();
  for (const group of whole.groups.values()) {
    if (!seesGroup(group.name)) continue;
    const seen = narrowGroup(whole, group, topics, seesTopic);
    addToTopics(seen, whole.positions);
    groups.set(group.name, seen);
  }

  const afterGap = Number.isNaN(whole.totals.messagesIn);
  const totals = totalsOf(whole.brokers, topics.values(), groups.values(), { afterGap });
  if (totals.size !== null) totals.size = sizeOfReplicas(whole, topics.values());
  const moves = whole.moves?.filter(({ topic }) => topics.has(topic)) ?? null;
  // Any client can list the brokers. What they hold is a sum over hidden topics too.
  const brokers = whole.brokers.map((broker) => ({ ...broker, disk: null, logDirs: [] }));
  return { ...whole, brokers, topics, groups, totals, moves, marks: [] };
}

const built = new WeakMap<Snapshot, Map<string, Snapshot>>();

/**
 * The snapshot with only the topics and groups that are in scope, and every sum made from those. The two tables
 * are shared with the whole, so reach their rows through a topic or a group. Built once for a sample and a scope.
 */
export function narrow(whole: Snapshot, cluster: string, access: Access): Snapshot {
  if (access.allows({ cluster })) return whole;
  const byScope = built.get(whole) ?? new Map<string, Snapshot>();
  const part = byScope.get(access.key) ?? build(whole, cluster, access);
  built.set(whole, byScope.set(access.key, part));
  return part;
}

/** History holds a topic's lag over all its groups, and a group's over all its topics, hidden ones included. */
export function isStoredAsSeen(
  part: Snapshot,
  whole: Snapshot,
  { kind, name }: { kind: SeriesKind; name: string },
  metric: Metric,
): boolean {
  if (part === whole) return true;
  if (kind === "group") {
    return part.groups.get(name)?.subscriptions.length === whole.groups.get(name)?.subscriptions.length;
  }
  if (kind !== "topic") return false;
  return (
    !FROM_GROUPS.includes(metric) ||
    part.topics.get(name)?.groups.length === whole.topics.get(name)?.groups.length
  );
}
