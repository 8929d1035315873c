import { expect, test } from "vitest";
import { layOut } from "@/lib/monitor/partition-table";
import { troublesOf } from "./troubles";

/** Each partition is its leader, its replicas and those in sync. */
function troubles(racks, minInSyncReplicas, ...rows) {
  const described = rows.map(([leaderId, replicaNodes, isrNodes = replicaNodes], partitionIndex) => {
    return { partitionIndex, leaderId, replicaNodes, isrNodes };
  });
  const { topics, partitions } = layOut([
    { name: "t", topicId: "id", isInternal: false, partitions: described },
  ]);
  const topic = { ...topics.get("t"), retention: { minInSyncReplicas } };
  const brokers = racks.map((rack, id) => ({ id, rack, address: { host: "h", port: 1 } }));
  return troublesOf({ brokers, partitions, topics: new Map([["t", topic]]) })(topic);
}

test("replicas share a rack only where another rack could have had one, and every broker has a rack", () => {
  const rows = [
    [0, [0, 1]],
    [0, [0, 2]],
    [0, [0, 1, 2]],
    [1, [1]],
  ];
  expect(troubles(["a", "a", "b"], 1, ...rows).sharedRack).toBe(1);
  expect(troubles(["a", "a", "a"], 1, ...rows).sharedRack).toBe(0);
  expect(troubles(["a", "a", null], 1, ...rows).sharedRack).toBe(0);
});

test("an offline partition is neither under min ISR nor led by a stand-in, nor is a lone replica too few", () => {
  const rows = [
    [-1, [0, 1], []],
    [1, [0, 1], [1]],
    [2, [2]],
    [0, [0, 1, 2], [0, 1]],
  ];
  expect(troubles([null, null, null], 2, ...rows)).toMatchObject({ underMinIsr: 1, notPreferred: 1 });
});
