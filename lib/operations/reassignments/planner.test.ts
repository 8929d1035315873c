import fc from "fast-check";
import { expect, test } from "vitest";
import { planMoves } from "./planner";

const RUNS = { seed: 20_270_104, numRuns: 150 };

const brokersOn = (racks) => racks.map((rack, id) => ({ id, rack, up: true, freeBytes: null }));
const placed = (replicas, bytes = 0, partition = 0) => ({
  topic: "t",
  partition,
  replicas,
  inSync: replicas,
  minInSync: 1,
  bytes,
});

function clusters(rack) {
  return fc.array(rack, { minLength: 2, maxLength: 7 }).chain((racks) => {
    const replicas = fc.shuffledSubarray([...racks.keys()], {
      minLength: 1,
      maxLength: Math.min(4, racks.length),
    });
    return fc.array(fc.tuple(replicas, fc.nat(1_000_000)), { maxLength: 60, size: "max" }).map((rows) => ({
      brokers: brokersOn(racks),
      partitions: rows.map(([ids, bytes], partition) => placed(ids, bytes, partition)),
    }));
  });
}
const rackless = clusters(fc.constant(null));
const anyCluster = fc.oneof(rackless, clusters(fc.constantFrom("a", "b", "c")));

const spread = (brokers, replicas) => new Set(replicas.map((id) => brokers[id].rack ?? id)).size;
const added = ({ from, to }) => to.filter((id) => !from.includes(id));
const sum = (values) => values.reduce((total, value) => total + Number(value), 0);
const gap = (values) => Math.max(...values) - Math.min(...values);

/** Plans, checks what holds for every plan, and gives the partitions as they would then lie. */
function carryOut({ brokers, partitions }, goal) {
  const plan = planMoves(brokers, partitions, goal);
  const after = [...partitions];
  for (const move of plan.moves) {
    const { replicas, bytes } = partitions[move.partition];
    expect(move.from).toEqual(replicas);
    expect(move.to).not.toEqual(replicas);
    expect(new Set(move.to).size).toBe(move.to.length);
    expect(added(move).every((id) => brokers[id].up)).toBe(true);
    expect(Number(move.bytes)).toBe(added(move).length * bytes);
    after[move.partition] = placed(move.to, bytes, move.partition);
  }
  expect(Number(plan.bytes)).toBe(sum(plan.moves.map(({ bytes }) => bytes)));
  for (const { id, after: load } of plan.brokers) {
    const held = after.filter(({ replicas }) => replicas.includes(id));
    expect([load.replicas, Number(load.sizeBytes)]).toEqual([
      held.length,
      sum(held.map(({ bytes }) => bytes)),
    ]);
  }
  return { plan, after };
}

test("balancing evens out the replicas with the fewest copies that can", () => {
  fc.assert(
    fc.property(rackless, (cluster) => {
      const { plan } = carryOut(cluster, { type: "balance", by: "replicas" });
      expect(gap(plan.brokers.map(({ after }) => after.replicas))).toBeLessThanOrEqual(1);

      const counts = plan.brokers.map(({ before }) => before.replicas).sort((a, b) => b - a);
      const share = (rank) =>
        Math.floor(sum(counts) / counts.length) + Number(rank < sum(counts) % counts.length);
      const least = sum(counts.map((count, rank) => Math.max(0, count - share(rank))));
      expect(plan.moves.flatMap(added)).toHaveLength(least);
    }),
    RUNS,
  );
});

test("balancing keeps each factor, uses every rack that it can, and leaves nothing for a second plan", () => {
  fc.assert(
    fc.property(anyCluster, fc.constantFrom("replicas", "size"), (cluster, by) => {
      const { brokers, partitions } = cluster;
      const { after } = carryOut(cluster, { type: "balance", by });
      const racks = spread(brokers, [...brokers.keys()]);
      for (const { partition, replicas } of after) {
        expect(replicas).toHaveLength(partitions[partition].replicas.length);
        expect(spread(brokers, replicas)).toBe(Math.min(replicas.length, racks));
      }
      expect(planMoves(brokers, after, { type: "balance", by }).moves).toEqual([]);
    }),
    RUNS,
  );
});

test("balancing by size never widens the gap between the fullest and the emptiest broker", () => {
  fc.assert(
    fc.property(rackless, (cluster) => {
      const { brokers } = carryOut(cluster, { type: "balance", by: "size" }).plan;
      const gapOf = (when) => gap(brokers.map((broker) => Number(broker[when].sizeBytes)));
      expect(gapOf("after")).toBeLessThanOrEqual(gapOf("before"));
    }),
    RUNS,
  );
});

test("draining replaces that broker alone, up or down, and names what cannot leave it", () => {
  fc.assert(
    fc.property(anyCluster, fc.boolean(), ({ brokers: [first, ...others], partitions }, up) => {
      const brokers = [{ ...first, up }, ...others];
      const { plan, after } = carryOut({ brokers, partitions }, { type: "drain", broker: 0, shrink: false });
      for (const { from, to } of plan.moves) {
        expect(to.filter((id, index) => id !== from[index])).toEqual([to[from.indexOf(0)]]);
        const otherRacks = spread(
          brokers,
          others.map(({ id }) => id),
        );
        expect(spread(brokers, to)).toBeGreaterThanOrEqual(Math.min(spread(brokers, from), otherRacks));
      }
      const left = after.filter(({ replicas }) => replicas.includes(0));
      expect(left).toEqual(partitions.filter(({ replicas }) => replicas.length === brokers.length));
      expect(sum(plan.stuck.map((stuck) => stuck.partitions))).toBe(left.length);
    }),
    RUNS,
  );
});

test("a new replication factor only adds or only drops, over as many racks as it can", () => {
  fc.assert(
    fc.property(anyCluster, fc.nat(), (cluster, pick) => {
      const { brokers } = cluster;
      const factor = 1 + (pick % brokers.length);
      const { plan, after } = carryOut(cluster, { type: "replication-factor", topic: "t", factor });
      expect(after.filter(({ replicas }) => replicas.length !== factor)).toEqual([]);
      for (const move of plan.moves) {
        const growth = Math.max(0, factor - move.from.length);
        expect(added(move)).toHaveLength(growth);
        expect(move.to[0]).toBe(move.from[0]);
        const most = Math.min(
          factor,
          spread(brokers, move.from) + growth,
          spread(brokers, [...brokers.keys()]),
        );
        expect(spread(brokers, move.to)).toBe(most);
      }
    }),
    RUNS,
  );
});

const three = brokersOn([null, null, null]);

test("of partitions that would do, the smallest moves", () => {
  const partitions = [placed([0], 900, 0), placed([0], 5, 1), placed([1], 70, 2)];
  expect(planMoves(three, partitions, { type: "balance", by: "replicas" }).moves).toEqual([
    { topic: "t", partition: 1, from: [0], to: [2], bytes: "5" },
  ]);
});

test("a replica that is out of sync is dropped first, and min.insync.replicas is never undercut", () => {
  const lagging = { ...placed([0, 1, 2]), inSync: [1, 2], minInSync: 2 };
  const plan = (goal) => planMoves(three, [lagging], goal);
  const refused = { moves: [], stuck: [{ cause: "min-isr", partitions: 1, topics: ["t"] }] };

  expect(plan({ type: "replication-factor", topic: "t", factor: 2 }).moves[0].to).toEqual([1, 2]);
  expect(plan({ type: "replication-factor", topic: "t", factor: 1 })).toMatchObject(refused);
  expect(plan({ type: "drain", broker: 0, shrink: true }).moves[0].to).toEqual([1, 2]);
  expect(plan({ type: "drain", broker: 1, shrink: true })).toMatchObject(refused);
});

test("an offline partition stays, an unknown size is no zero, and a plan past its limit says so", () => {
  const partitions = [{ ...placed([0]), inSync: [] }, placed([0], null, 1), placed([0], 1, 2)];
  expect(planMoves(three, partitions, { type: "drain", broker: 0, shrink: false }, 1)).toMatchObject({
    moves: [{ partition: 1, bytes: null }],
    bytes: null,
    partial: true,
    stuck: [{ cause: "offline", partitions: 1 }],
  });
});
