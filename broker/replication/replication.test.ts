import { expect, test } from "vitest";
import { ElectionType, OFFSETS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { AlterPartitionReassignments, ElectLeaders, ListPartitionReassignments } from "@/lib/wire/messages";
import { FakeDisk } from "../testing/fake-disk";
import { batchOf } from "../testing/requests";
import { testBroker, watch } from "../testing/test-broker";

/** Three brokers and the topic "orders", with one partition on `replicas`. */
async function threeBrokers(configs = {}, replicas = [0, 1, 2], settings = {}) {
  const world = await testBroker(settings, new FakeDisk(), 3);
  const send = (...request) =>
    world
      .via([...world.cluster.brokers.values()].find(({ isPaused }) => !isPaused).configs.nodeId)
      .send(...request);
  const partition = (topic = "orders") => world.cluster.shared.metadata.topicsByName.get(topic).partitions[0];
  const reassign = async (target) => {
    const reply = await send(AlterPartitionReassignments, {
      topics: [{ name: "orders", partitions: [{ partitionIndex: 0, replicas: target }] }],
    });
    await world.settle();
    return reply.responses[0].partitions[0].errorCode;
  };
  const elect = async (electionType) => {
    const reply = await send(ElectLeaders, {
      electionType,
      topicPartitions: [{ topic: "orders", partitions: [0] }],
    });
    await world.settle();
    return reply.replicaElectionResults[0].partitionResult[0].errorCode;
  };
  await world.createTopic("orders", configs);
  await reassign(replicas);
  await elect(ElectionType.Preferred);
  return Object.assign(world, {
    partition,
    reassign,
    elect,
    moves: async () => (await send(ListPartitionReassignments, {})).topics,
    leader: (topic) => world.via(partition(topic).leader),
    write: (value, acks = -1) =>
      world.via(partition().leader).produceBatch("orders", batchOf([value], world.clock.now()), { acks }),
    stopBroker: (id) => world.cluster.stopBroker(id, () => {}),
    startBroker: (id) => world.cluster.startBroker(id, async () => {}).then(world.settle),
    bytesOn: (id) =>
      Buffer.concat(
        world.disk
          .paths(new RegExp(`broker-${id}/orders-0.*\\.log$`))
          .map((path) => world.disk.bytesOf(path)),
      ),
  });
}

test("acks=all is on the disk of every replica in sync when it is answered", async () => {
  const world = await threeBrokers();
  await world.write("a");
  world.disk = world.disk.afterPowerCut();
  expect(world.bytesOn(0).length).toBeGreaterThan(0);
  expect([world.bytesOn(1), world.bytesOn(2)]).toEqual([world.bytesOn(0), world.bytesOn(0)]);
});

test("only the leader serves a partition", async () => {
  const follower = (await threeBrokers()).via(1);
  expect((await follower.fetch("orders", 0)).errorCode).toBe(ErrorCode.NotLeaderOrFollower);
  expect((await follower.produceBatch("orders", batchOf(["a"], 0))).errorCode).toBe(
    ErrorCode.NotLeaderOrFollower,
  );
});

test("a paused follower holds the high watermark until it is dropped, and rejoins when it has caught up", async () => {
  const world = await threeBrokers({}, [0, 1, 2], { "replica.lag.time.max.ms": "2000" });
  await world.cluster.pauseBroker(2);
  const write = watch(world.write("a"));
  await world.advanceMs(2000);
  expect([write.isDone, await world.leader().values("orders")]).toEqual([false, []]);

  await world.advanceMs(1000);
  expect([write.value.errorCode, world.partition().isr, await world.leader().values("orders")]).toEqual([
    0,
    [0, 1],
    ["a"],
  ]);
  await world.startBroker(2);
  expect([world.partition().isr, world.bytesOn(2)]).toEqual([[0, 1, 2], world.bytesOn(0)]);
});

test("below min.insync.replicas, acks=all is refused and acks=1 is not", async () => {
  const world = await threeBrokers({ "min.insync.replicas": 2 });
  await world.stopBroker(2);
  expect((await world.write("a")).errorCode).toBe(0);
  await world.cluster.pauseBroker(1);
  const caught = world.write("b");
  await world.advanceMs(9000);
  expect((await caught).errorCode).toBe(ErrorCode.NotEnoughReplicasAfterAppend);
  expect((await world.write("c")).errorCode).toBe(ErrorCode.NotEnoughReplicas);
  expect((await world.write("d", 1)).errorCode).toBe(0);
});

test("a leader that is stopped in good order hands over even acks=1 records, and can take the lead back", async () => {
  const world = await threeBrokers();
  const { leaderEpoch } = world.partition();
  await world.write("a", 1);
  await world.stopBroker(0);
  expect(world.partition()).toMatchObject({ leader: 1, isr: [1, 2], leaderEpoch: leaderEpoch + 1 });
  expect(await world.leader().values("orders")).toEqual(["a"]);
  expect(await world.elect(ElectionType.Preferred)).toBe(ErrorCode.PreferredLeaderNotAvailable);

  await world.startBroker(0);
  expect(await world.elect(ElectionType.Preferred)).toBe(0);
  expect(await world.elect(ElectionType.Preferred)).toBe(ErrorCode.ElectionNotNeeded);
  expect(world.partition().leader).toBe(0);
});

test("a frozen leader is replaced after its session, and drops what only it had when it wakes", async () => {
  const world = await threeBrokers();
  await world.write("kept");
  await world.write("lonely", 1);
  await world.cluster.pauseBroker(0);
  await world.advanceMs(8999);
  expect(world.partition().leader).toBe(0);
  await world.advanceMs(1);
  await world.write("new");

  await world.startBroker(0);
  expect(world.bytesOn(0)).toEqual(world.bytesOn(1));
  await world.advanceMs(300_000);
  expect([world.partition().leader, await world.leader().values("orders")]).toEqual([0, ["kept", "new"]]);
});

test.each(["setting", "request"])(
  "with no replica in sync left the partition waits, until an unclean election by %s",
  async (way) => {
    const world = await threeBrokers({}, [0, 1]);
    await world.write("kept");
    await world.stopBroker(1);
    await world.write("lost");
    await world.stopBroker(0);
    await world.startBroker(1);
    expect(world.partition()).toMatchObject({ leader: -1, isr: [0] });

    if (way === "request") await world.elect(ElectionType.Unclean);
    else await world.via(1).setConfigs("orders", { "unclean.leader.election.enable": true });
    await world.advanceMs(5000);
    await world.write("new");
    await world.startBroker(0);
    expect([await world.leader().values("orders"), world.bytesOn(0)]).toEqual([
      ["kept", "new"],
      world.bytesOn(1),
    ]);
  },
);

test.each(["/data/broker-0", "orders"])(
  "a leader that lost %s while all was stopped gets it back from the others",
  async (what) => {
    const world = await threeBrokers();
    await world.write("a");
    const folder = what.startsWith("/") ? what : world.cluster.brokers.get(0).logs.partition(what, 0).folder;
    await world.restart(() => world.disk.change(folder, undefined));
    await world.settle();
    expect([await world.leader().values("orders"), world.bytesOn(0)]).toEqual([["a"], world.bytesOn(1)]);
  },
);

test("a wiped broker that was the last in sync does not empty the others", async () => {
  const world = await threeBrokers({}, [0, 1]);
  await world.write("a");
  await world.stopBroker(1);
  await world.stopBroker(0);
  await world.disk.remove("/data/broker-0");
  for (const id of [0, 1]) await world.startBroker(id);
  expect(world.partition().leader).toBe(-1);
  expect(world.bytesOn(1).length).toBeGreaterThan(0);
});

test("a follower that was away while retention passed it starts again from the leader's first segment", async () => {
  const world = await threeBrokers({ "segment.ms": 1000, "retention.ms": 600_000 });
  await world.write("old");
  await world.stopBroker(2);
  await world.write("missed");
  await world.advanceMs(900_000);
  await world.write("new");
  await world.startBroker(2);
  await world.settle();
  expect([world.partition().isr, world.bytesOn(2)]).toEqual([[0, 1, 2], world.bytesOn(0)]);
});

test("a throttled move shows as under way, can be called off, and in the end leaves no files behind", async () => {
  const world = await threeBrokers({ "follower.replication.throttled.replicas": "0:2" }, [0]);
  await world.via(2).setConfigs("2", { "follower.replication.throttled.rate": 10_000 }, 4);
  for (let count = 0; count < 10; count++) await world.write("x".repeat(10_000));
  const original = world.bytesOn(0);

  await world.reassign([2]);
  await world.advanceMs(1100);
  expect(await world.moves()).toMatchObject([
    { partitions: [{ replicas: [2, 0], addingReplicas: [2], removingReplicas: [0] }] },
  ]);
  expect(world.bytesOn(2).length).toBeLessThan(25_000);
  expect([await world.reassign(null), await world.reassign(null)]).toEqual([
    0,
    ErrorCode.NoReassignmentInProgress,
  ]);
  expect([world.partition().replicas, world.bytesOn(2).length]).toEqual([[0], 0]);

  await world.reassign([2]);
  for (let second = 0; second < 12; second++) await world.advanceMs(1100);
  expect(world.partition()).toMatchObject({ replicas: [2], isr: [2], leader: 2 });
  expect([world.bytesOn(2), world.bytesOn(0).length, await world.moves()]).toEqual([original, 0, []]);
});

test("a group's coordinator moves with its partition, and its offsets with it", async () => {
  const world = await threeBrokers();
  await world.write("a");
  const { leader } = world.partition(OFFSETS_TOPIC);
  expect(await world.via((leader + 1) % 3).commit("readers", "orders", 1)).toBe(ErrorCode.NotCoordinator);
  expect(await world.via(leader).commit("readers", "orders", 1)).toBe(0);
  await world.stopBroker(leader);
  await world.settle();
  expect(await world.leader(OFFSETS_TOPIC).committed("readers", "orders")).toBe(1);
});

test("a folder of one broker grows to three, internal topics included, and then needs all three", async () => {
  const world = await testBroker();
  await world.createTopic("orders");
  await world.produce("orders", ["a"]);
  await world.commit("readers", "orders", 1);
  await world.cluster.close();
  await world.start(world.disk, 3);
  await world.settle();
  expect(await world.values("orders")).toEqual(["a"]);

  await world.cluster.stopBroker(0, () => {});
  await world.settle();
  expect(await world.via(1).committed("readers", "orders")).toBe(1);
  await world.cluster.close();
  await expect(world.start(world.disk, 1)).rejects.toThrow(
    "partitions on broker 1 and 2, which would not run. Start with --brokers 3.",
  );
});
