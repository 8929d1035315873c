import type { KafkaClient } from "@/lib/kafka/client";
import { listOffsets } from "@/lib/kafka/offsets";
import { Routes, routesOf } from "@/lib/kafka/routes";
import { IsolationLevel, OffsetTimestamp } from "@/lib/wire/enums";
import { type Layout, layOut, type PartitionTable, rowOf } from "./partition-table";
import { readGroups } from "./read-groups";
import { readLogDirs } from "./read-log-dirs";
import { readMoves } from "./read-moves";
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

async function readLayout(client: KafkaClient): Promise<Layout & { routes: Routes }> {
  const { topics } = await client.metadata();
  const layout = layOut(topics);
  return { topics: layout.topics, partitions: layout.partitions, routes: routesOf(topics) };
}

/** A partition whose leader changed midway has given only one offset, and retention may pass the end just read. */
function reconcile({ logStart, logEnd }: PartitionTable): void {
  for (let row = 0; row < logEnd.length; row++) {
    const start = logStart[row] as bigint;
    if (start < 0n || (logEnd[row] as bigint) < 0n) logStart[row] = logEnd[row] = UNKNOWN;
    else if (start > (logEnd[row] as bigint)) logEnd[row] = start;
  }
}

/**
 * Asks the cluster for everything, in batches, on three connections to each broker. It throws only when no
 * broker answers at all. Commits are read before end offsets, so that none seems to lie beyond its log.
 */
export async function readCluster(
  client: KafkaClient,
  retentionCache: RetentionCache,
  stableOffsetsWanted: PartitionSet,
): Promise<Reading> {
  const [logLane, groupLane, diskLane] = [client.lane("logs"), client.lane("groups"), client.lane("disks")];
  const { brokers, clusterId } = await logLane.metadata([]);
  const laidOut = readLayout(logLane);
  const { Earliest, Latest } = OffsetTimestamp;

  async function readStarts() {
    const layout = await laidOut;
    await listOffsets(logLane, layout.routes, Earliest, into(layout, layout.partitions.logStart));
    return retentionCache.update(logLane, layout.topics);
  }

  async function readGroupsThenEnds() {
    const listings = await Promise.all(brokers.map(({ nodeId }) => readGroups(groupLane, nodeId)));
    const layout = await laidOut;
    const { logEnd, lastStable } = layout.partitions;
    const [at, time] = [performance.now(), Date.now()];
    const held = routesTo(layout, stableOffsetsWanted);
    await Promise.all([
      listOffsets(groupLane, held, Latest, into(layout, lastStable), IsolationLevel.ReadCommitted),
      listOffsets(groupLane, layout.routes, Latest, into(layout, logEnd)),
    ]);
    return { listings, at, time };
  }

  const [{ topics, partitions }, retention, { listings, at, time }, logDirs, moves] = await Promise.all([
    laidOut,
    readStarts(),
    readGroupsThenEnds(),
    Promise.all(brokers.map(({ nodeId }) => readLogDirs(diskLane, nodeId, laidOut))),
    readMoves(client.lane("moves"), laidOut),
  ]);
  reconcile(partitions);

  return {
    topics,
    partitions,
    clusterId: clusterId ?? "",
    at,
    time,
    retention,
    moves,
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
