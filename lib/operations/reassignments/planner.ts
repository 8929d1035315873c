import { MAX_MOVES } from "@/lib/contract/limits";
import type { Goal, Plan } from "@/lib/contract/reassignments";
import { balance } from "./balance";
import { type PlacedBroker, type PlacedPartition, Placement, replaced, without } from "./placement";

const TOPICS_NAMED = 5;

type Cause = Plan["stuck"][number]["cause"];
/** A partition's new replicas, or why it can have none. */
type Outcome = readonly number[] | Cause;

function drained(placement: Placement, partition: PlacedPartition, broker: number, shrink: boolean): Outcome {
  const others = without(partition.replicas, broker);
  const heir = placement.newcomer(others, broker);
  if (heir !== undefined) return replaced(partition.replicas, broker, heir);
  if (!shrink || others.length === 0) return "no-broker";
  return without(partition.inSync, broker).length < partition.minInSync ? "min-isr" : others;
}

function resized(placement: Placement, partition: PlacedPartition, factor: number): Outcome {
  let { replicas } = partition;
  if (factor < replicas.length && factor < partition.minInSync) return "min-isr";
  while (replicas.length > factor) replicas = without(replicas, placement.leaver(partition, replicas));
  while (replicas.length < factor) {
    const newcomer = placement.newcomer(replicas);
    if (newcomer === undefined) return "no-broker";
    replicas = [...replicas, newcomer];
  }
  return replicas;
}

/** Changes the placement to meet the goal, and gives the partitions that stand in its way. */
function pursue(placement: Placement, goal: Goal): Map<Cause, PlacedPartition[]> {
  const stuck = new Map<Cause, PlacedPartition[]>();
  if (goal.type === "balance") {
    balance(placement, goal.by);
    return stuck;
  }
  const concerned = placement.partitions.filter(({ topic, replicas }) =>
    goal.type === "drain"
      ? replicas.includes(goal.broker)
      : topic === goal.topic && replicas.length !== goal.factor,
  );
  for (const partition of concerned) {
    let outcome: Outcome = "offline";
    if (partition.inSync.length > 0) {
      outcome =
        goal.type === "drain"
          ? drained(placement, partition, goal.broker, goal.shrink)
          : resized(placement, partition, goal.factor);
    }
    if (typeof outcome !== "string") placement.assign(partition, outcome);
    else if (!stuck.get(outcome)?.push(partition)) stuck.set(outcome, [partition]);
  }
  return stuck;
}

/** What a partition's move copies; null when its size is unknown. */
export function bytesToCopy(
  { replicas, bytes }: Pick<PlacedPartition, "replicas" | "bytes">,
  to: readonly number[],
) {
  const copies = to.filter((broker) => !replicas.includes(broker)).length;
  return copies === 0 ? 0 : bytes === null ? null : copies * bytes;
}

/** Pure, and the same for the same cluster. */
export function planMoves(
  brokers: readonly (PlacedBroker & { freeBytes: string | null })[],
  partitions: readonly PlacedPartition[],
  goal: Goal,
  maxMoves = MAX_MOVES,
): Plan {
  const placement = new Placement(brokers, partitions, maxMoves);
  function loadOf(id: number) {
    const { bytes, ...counts } = placement.load(id);
    return { ...counts, sizeBytes: String(bytes) };
  }
  const loads = brokers.map(({ id, freeBytes }) => ({ id, freeBytes, before: loadOf(id) }));
  const stuck = pursue(placement, goal);

  const moves = partitions.flatMap((placed) => {
    const to = placement.changed.get(placed);
    if (!to) return [];
    const { topic, partition, replicas } = placed;
    return {
      topic,
      partition,
      from: [...replicas],
      to: [...to],
      bytes: bytesToCopy(placed, to)?.toString() ?? null,
    };
  });
  const isKnown = moves.every(({ bytes }) => bytes !== null);
  return {
    moves,
    bytes: isKnown ? String(moves.reduce((sum, { bytes }) => sum + Number(bytes), 0)) : null,
    partial: placement.partial,
    brokers: loads.map((broker) => ({ ...broker, after: loadOf(broker.id) })),
    stuck: Array.from(stuck, ([cause, own]) => ({
      cause,
      partitions: own.length,
      topics: [...new Set(own.map(({ topic }) => topic))].slice(0, TOPICS_NAMED),
    })),
  };
}
