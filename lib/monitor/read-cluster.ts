import type { KafkaClient } from "@/lib/kafka/client";
import { listOffsets } from "@/lib/kafka/offsets";
import { Routes, routesOf } from "@/lib/kafka/routes";
import { IsolationLevel, OffsetTimestamp } from "@/lib/wire/enums";
import { type Layout, layOut, rowOf } from "./partition-table";
import { readGroups } from "./read-groups";
import { readLogDirs } from "./read-log-dirs";
import type { Reading } from "./reading";
import type { RetentionCache } from "./retention";
import { UNKNOWN } from "./unknown";

/** Partition numbers by topic. */
export type PartitionSet = Map<string, Set<number>>;

function routesTo(layout: Layout, wanted: PartitionSet): Routes {
  const routes = new Routes();
  for (const [topic, partitions] of wanted) {
    for (const partition of partitions) {
      routes.add(layout.partitions.leader[rowOf(layout, topic, partition)] ?? -1, topic, partition);
    }
  }
  return routes;
}

const into =
  (layout: Layout, column: BigInt64Array) => (topic: string, partition: number, offset: bigint) => {
    const row = rowOf(layout, topic, partition);
    if (row >= 0) column[row] = offset;
  };

/** Everything about the logs that need not wait for the commits. */
async function readLogs(client: KafkaClient, brokers: number[], retentionCache: RetentionCache) {
  const { topics } = await client.metadata();
  const layout = layOut(topics);
  const routes = routesOf(topics);
  const [logDirs, retention] = await Promise.all([
    Promise.all(brokers.map((broker) => readLogDirs(client, broker, layout))),
    retentionCache.update(client, layout.topics),
    listOffsets(client, routes, OffsetTimestamp.Earliest, into(layout, layout.partitions.logStart)),
  ]);
  return { layout, routes, logDirs, retention };
}

/**
 * Asks the cluster for everything, in batches. It throws only when no broker answers at all.
 * Commits and start offsets are read before end offsets, so that neither seems to lie beyond the end.
 */
export async function readCluster(
  client: KafkaClient,
  retentionCache: RetentionCache,
  stableOffsetsWanted: PartitionSet,
): Promise<Reading> {
  const [logLane, groupLane] = [client.lane("logs"), client.lane("groups")];
  const { brokers, clusterId } = await logLane.metadata([]);
  const ids = brokers.map(({ nodeId }) => nodeId);
  const [{ layout, routes, logDirs, retention }, listings] = await Promise.all([
    readLogs(logLane, ids, retentionCache),
    Promise.all(ids.map((id) => readGroups(groupLane, id))),
  ]);

  const { logStart, logEnd, lastStable } = layout.partitions;
  const [at, time] = [performance.now(), Date.now()];
  const { Latest } = OffsetTimestamp;
  const held = routesTo(layout, stableOffsetsWanted);
  await Promise.all([
    listOffsets(logLane, held, Latest, into(layout, lastStable), IsolationLevel.ReadCommitted),
    listOffsets(logLane, routes, Latest, into(layout, logEnd)),
  ]);
  // A partition whose leader changed in between has given only one of the two.
  for (let row = 0; row < logEnd.length; row++) {
    if ((logStart[row] as bigint) >= 0n && (logStart[row] as bigint) <= (logEnd[row] as bigint)) continue;
    logStart[row] = UNKNOWN;
    logEnd[row] = UNKNOWN;
  }

  return {
    ...layout,
    clusterId: clusterId ?? "",
    at,
    time,
    retention,
    groups: listings.flatMap(({ groups }) => groups),
    brokers: brokers.map(({ nodeId, host, port, rack }, index) => ({
      id: nodeId,
      address: { host, port },
      rack,
      coordinator: listings[index]?.coordinator ?? "unreachable",
      logDirs: logDirs[index] ?? [],
    })),
  };
}
