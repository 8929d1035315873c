import { type MapRow, REPLICA_STATES, type ReplicaState, type Troubles } from "@/lib/contract/health";
import { paginate } from "@/lib/contract/paginate";
import type { PartitionTable } from "@/lib/monitor/partition-table";
import type { Topic } from "@/lib/monitor/snapshot";
import { viewOf } from "../clusters/view";
import { operations } from "../implement";
import { troublesOf } from "./troubles";

const REPLICAS_PER_CELL = 24;
const WORST_LAST: (keyof Troubles)[] = [
  "notPreferred",
  "sharedRack",
  "underReplicated",
  "underMinIsr",
  "offline",
];

/** 0 for none. */
const gravity = (troubles: Troubles) => WORST_LAST.findLastIndex((kind) => troubles[kind] > 0) + 1;

function stateOf(table: PartitionTable, row: number, slot: number): ReplicaState {
  if ((table.leader[row] as number) < 0) return "offline";
  if (table.leader[row] === table.slotBroker[slot]) return "leader";
  if (table.slotInSync[slot]) return "follower";
  return table.slotAdding[slot] ? "copying" : "out-of-sync";
}

function cellsOf(table: PartitionTable, { firstRow, partitionCount }: Topic): MapRow["cells"] {
  const held = new Map<number, MapRow["cells"][number]["replicas"]>();
  for (let row = firstRow; row < firstRow + partitionCount; row++) {
    for (let slot = table.firstSlot[row] as number; slot < (table.firstSlot[row + 1] as number); slot++) {
      const broker = table.slotBroker[slot] as number;
      const replica = { partition: row - firstRow, state: stateOf(table, row, slot) };
      if (!held.get(broker)?.push(replica)) held.set(broker, [replica]);
    }
  }
  return Array.from(held, ([broker, replicas]) => ({
    broker,
    total: replicas.length,
    replicas: replicas
      .sort((a, b) => REPLICA_STATES.indexOf(a.state) - REPLICA_STATES.indexOf(b.state))
      .slice(0, REPLICAS_PER_CELL),
  }));
}

export const map = operations.health.map.handler(({ input, context }) => {
  const { snapshot, freshness } = viewOf(context, input.cluster);
  const troubles = troublesOf(snapshot);
  const topics = [...snapshot.topics.values()].filter(
    (topic) => !input.onlyTroubled || gravity(troubles(topic)) > 0,
  );
  const { rows, total } = paginate(topics, input, ({ name }) => name, {
    name: ({ name }) => name,
    trouble: (topic) => gravity(troubles(topic)),
  });
  const items = rows.map((topic) => ({
    topic: topic.name,
    troubles: troubles(topic),
    cells: cellsOf(snapshot.partitions, topic),
  }));
  return { items, total, brokers: snapshot.brokers.map(({ id }) => id), ...freshness };
});
