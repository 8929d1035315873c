import { refusal } from "@/lib/contract/errors";
import type { Move, OngoingRow } from "@/lib/contract/reassignments";
import { listMoves, type OngoingMove, reassign } from "@/lib/kafka/replicas";
import { rowOf } from "@/lib/monitor/partition-table";
import type { Snapshot } from "@/lib/monitor/snapshot";
import { known } from "@/lib/monitor/unknown";
import { exact } from "../clusters/json";
import { withKafka } from "../clusters/kafka-refusals";
import { brokerIn, monitorOf, topicIn, viewOf } from "../clusters/view";
import { racksOf } from "../health/troubles";
import { operations } from "../implement";
import type { PlacedPartition } from "./placement";
import { bytesToCopy, planMoves } from "./planner";
import { openLedger, settleRun, startRun } from "./runs";

function sizeOf({ partitions }: Snapshot, row: number): number | null {
  const size = row < 0 ? null : partitions.size(row);
  return size === null ? null : Number(size);
}

function placedPartitions(snapshot: Snapshot): PlacedPartition[] {
  const table = snapshot.partitions;
  return [...snapshot.topics.values()].flatMap(({ name, firstRow, partitionCount, retention }) =>
    Array.from({ length: partitionCount }, (_, partition) => {
      const row = firstRow + partition;
      return {
        topic: name,
        partition,
        replicas: table.replicas(row),
        inSync: (table.leader[row] as number) < 0 ? [] : table.inSyncReplicas(row),
        minInSync: retention?.minInSyncReplicas ?? 1,
        bytes: sizeOf(snapshot, row),
      };
    }),
  );
}

function toRow(
  snapshot: Snapshot,
  { topic, partition, replicas, adding, removing }: OngoingMove,
): OngoingRow {
  const table = snapshot.partitions;
  const row = rowOf(snapshot, topic, partition);
  const size = sizeOf(snapshot, row);
  const copiedTo = (broker: number) =>
    Math.min(size ?? 0, Number(known(table.slotSize[table.slotOf(row, broker)]) ?? 0));
  return {
    topic,
    partition,
    from: replicas.filter((id) => !adding.includes(id)),
    to: replicas.filter((id) => !removing.includes(id)),
    copiedBytes: size === null ? null : String(adding.reduce((sum, broker) => sum + copiedTo(broker), 0)),
    bytes: size === null ? null : String(size * adding.length),
  };
}

function replicasIn(snapshot: Snapshot, { topic, partition }: Pick<Move, "topic" | "partition">): string {
  const row = rowOf(snapshot, topic, partition);
  return row < 0 ? "" : `${snapshot.partitions.replicas(row)}`;
}

export const reassignments = {
  list: operations.reassignments.list.handler(async ({ input: { cluster, page, pageSize }, context }) => {
    const { snapshot, freshness } = viewOf(context, cluster);
    const { run, undo } = await openLedger(context.services.database, snapshot.clusterId);
    const rows = (snapshot.moves ?? []).map((move) => toRow(snapshot, move));
    rows.sort((a, b) => (a.topic === b.topic ? a.partition - b.partition : a.topic < b.topic ? -1 : 1));
    return {
      ...freshness,
      items: rows.slice((page - 1) * pageSize, page * pageSize),
      total: rows.length,
      incomplete: snapshot.moves === null,
      remainingBytes: String(rows.reduce((sum, row) => sum + Number(row.bytes) - Number(row.copiedBytes), 0)),
      run,
      stillThrottled: run ? [] : undo.flatMap(({ owner }) => ("broker" in owner ? owner.broker : [])),
    };
  }),

  plan: operations.reassignments.plan.handler(({ input: { cluster, goal }, context }) => {
    const view = viewOf(context, cluster);
    const { snapshot } = view;
    if (snapshot.moves?.length) throw refusal("REASSIGNMENT_RUNNING");
    if (goal.type === "drain") brokerIn(view, goal.broker);
    if (goal.type === "replication-factor") topicIn(view, goal.topic);
    const racks = racksOf(snapshot);
    const brokers = snapshot.brokers.map(({ id, state, disk }) => ({
      id,
      rack: racks.get(id) ?? null,
      up: state === "up",
      freeBytes: exact(disk?.freeBytes ?? null),
    }));
    return planMoves(brokers, placedPartitions(snapshot), goal);
  }),

  start: operations.reassignments.start.handler(async ({ input, context }) => {
    const { cluster, throttleBytesPerSecond } = input;
    const { database } = context.services;
    const monitor = monitorOf(context, cluster);
    const view = viewOf(context, cluster);
    const moves = input.moves.filter(({ from, to }) => `${from}` !== `${to}`);
    if (moves.length === 0) return { started: 0 };
    let bytes = 0;
    for (const { topic, partition, from, to } of moves) {
      topicIn(view, topic);
      const size = sizeOf(view.snapshot, rowOf(view.snapshot, topic, partition));
      bytes += bytesToCopy({ replicas: from, bytes: size }, to) ?? 0;
    }
    const run = {
      startedAt: Date.now(),
      partitions: moves.length,
      bytes: String(bytes),
      throttleBytesPerSecond,
    };
    await withKafka(input, () => startRun(database, monitor, moves, run));
    await monitor.showChange((now) => moves.every((move) => replicasIn(now, move) !== `${move.from}`));
    await settleRun(database, monitor);
    return { started: moves.length };
  }),

  cancel: operations.reassignments.cancel.handler(({ input, context }) =>
    withKafka(input, async () => {
      const monitor = monitorOf(context, input.cluster);
      const moves = await listMoves(monitor.client);
      context.noteInAudit({ cancelled: moves.length });
      await reassign(
        monitor.client,
        moves.map(({ topic, partition }) => ({ topic, partition, to: null })),
      );
      await settleRun(context.services.database, monitor);
      await monitor.showChange((now) =>
        moves.every((move) => move.adding.length === 0 || replicasIn(now, move) !== `${move.replicas}`),
      );
      return { cancelled: moves.length };
    }),
  ),
};
