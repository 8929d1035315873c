import type { Troubles } from "@/lib/contract/health";
import type { Snapshot, Topic } from "@/lib/monitor/snapshot";

/** Racks count only if every broker has one, as in Kafka's own placement. */
export function racksOf({ brokers }: Snapshot): Map<number, string> {
  const seen = brokers.filter(({ address }) => address);
  return new Map(seen.every(({ rack }) => rack) ? seen.map(({ id, rack }) => [id, rack as string]) : []);
}

/** Kafka asks for no more in-sync replicas than a partition has. */
const minInSyncOf = ({ retention }: Topic, replicas: number) =>
  Math.min(retention?.minInSyncReplicas ?? 1, replicas);

function count(snapshot: Snapshot): Map<string, Troubles> {
  const table = snapshot.partitions;
  const racks = racksOf(snapshot);
  const rackCount = new Set(racks.values()).size;
  const byTopic = new Map<string, Troubles>();
  for (const topic of snapshot.topics.values()) {
    const { offlinePartitions: offline, underReplicatedPartitions: underReplicated } = topic;
    const troubles = { offline, underMinIsr: 0, underReplicated, notPreferred: 0, sharedRack: 0 };
    for (let row = topic.firstRow; row < topic.firstRow + topic.partitionCount; row++) {
      const settled = table.settledCount(row);
      if (rackCount > 1) {
        const spread = new Set(table.replicas(row).map((id) => racks.get(id) ?? id)).size;
        if (spread < Math.min(settled, rackCount)) troubles.sharedRack++;
      }
      if ((table.leader[row] as number) < 0) continue;
      if (table.inSyncCount(row) < minInSyncOf(topic, settled)) troubles.underMinIsr++;
      const isMoving = settled < table.replicaCount(row);
      if (!isMoving && table.leader[row] !== table.preferredLeader(row)) troubles.notPreferred++;
    }
    byTopic.set(topic.name, troubles);
  }
  return byTopic;
}

const counted = new WeakMap<Snapshot, Map<string, Troubles>>();

/** By topic. Counted once for a snapshot, however many pages poll it. */
export function troublesOf(snapshot: Snapshot): (topic: Topic) => Troubles {
  const byTopic = counted.get(snapshot) ?? count(snapshot);
  counted.set(snapshot, byTopic);
  return ({ name }) => byTopic.get(name) as Troubles;
}
