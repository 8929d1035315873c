import fc from "fast-check";
import { expect, test } from "vitest";
import { ErrorCode } from "@/lib/wire/errors";
import { ConsumerGroupHeartbeat } from "@/lib/wire/messages";
import { testBroker } from "../testing/test-broker";
import { ASSIGNORS, keysOf, topicsOf } from "./assignors";

/** Follows the protocol: it takes on what it is told, and says so in its next heartbeat. */
function consumerOf(broker, memberId, subscription = { subscribedTopicNames: ["orders"] }) {
  const send = (request) => broker.send(ConsumerGroupHeartbeat, { groupId: "readers", memberId, ...request });
  const consumer = {
    epoch: 0,
    owned: [],
    async beat({ hearsReply = true } = {}) {
      const topicPartitions = topicsOf(consumer.owned);
      const reply = await send({
        ...subscription,
        memberEpoch: consumer.epoch,
        rebalanceTimeoutMs: 20_000,
        topicPartitions,
      });
      if (!hearsReply) return reply;
      consumer.epoch = reply.memberEpoch;
      if (reply.errorCode !== 0 || reply.assignment)
        consumer.owned = keysOf(reply.assignment?.topicPartitions ?? []);
      return reply;
    },
    async leave(memberEpoch = -1) {
      Object.assign(consumer, { epoch: 0, owned: [] });
      await send({ ...subscription, memberEpoch });
    },
  };
  return consumer;
}

async function converge(consumers) {
  for (let round = 0; round < 5; round++) for (const consumer of consumers) await consumer.beat();
}

test("through joins, departures, lost replies and power cuts, no partition has two owners and each ends with one", async () => {
  const step = fc.tuple(fc.constantFrom("beat", "beat", "beat", "lose", "leave", "cutPower"), fc.nat(3));
  const check = async (steps, serverAssignor) => {
    const broker = await testBroker();
    await broker.createTopic("orders", {}, 7);
    const consumers = ["a", "b", "c", "d"].map((id) =>
      consumerOf(broker, id, { subscribedTopicNames: ["orders"], serverAssignor }),
    );
    const allOwned = () => consumers.flatMap(({ owned }) => owned);
    for (const [action, index] of steps) {
      if (action === "cutPower") await broker.cutPower();
      else if (action === "leave") await consumers[index].leave();
      else await consumers[index].beat({ hearsReply: action === "beat" });
      expect(new Set(allOwned()).size).toBe(allOwned().length);
    }
    await converge(consumers);
    expect(new Set(allOwned()).size).toBe(7);
    expect(consumers.map(({ owned }) => owned.length).sort()).toEqual([1, 2, 2, 2]);
  };
  const stories = fc.array(step, { minLength: 10, maxLength: 40 });
  await fc.assert(fc.asyncProperty(stories, fc.constantFrom("uniform", "range"), check), {
    seed: 1,
    numRuns: 60,
  });
});

test("a pattern picks up new topics and lets go of deleted ones", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders-eu");
  const consumer = consumerOf(broker, "a", { subscribedTopicRegex: "orders-.*" });
  const ownedCount = () => converge([consumer]).then(() => consumer.owned.length);
  expect(await ownedCount()).toBe(1);
  await broker.createTopic("orders-us", {}, 2);
  await broker.createTopic("old-orders-us");
  await broker.cutPower();
  expect(await ownedCount()).toBe(3);
  await broker.deleteTopic("orders-eu");
  expect(await ownedCount()).toBe(2);
});

test("a member that keeps a partition past its rebalance timeout is put out", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders", {}, 2);
  const [stubborn, newcomer] = ["a", "b"].map((id) => consumerOf(broker, id));
  await converge([stubborn]);
  await newcomer.beat();
  await stubborn.beat({ hearsReply: false });
  await broker.advanceMs(20_000);
  expect((await stubborn.beat()).errorCode).toBe(ErrorCode.UnknownMemberId);
  await converge([newcomer]);
  expect(newcomer.owned).toHaveLength(2);
});

test("a static member's partitions wait for its restart", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders", {}, 4);
  const instance = { subscribedTopicNames: ["orders"], instanceId: "first" };
  const [before, other, after] = [
    consumerOf(broker, "a", instance),
    consumerOf(broker, "b"),
    consumerOf(broker, "c", instance),
  ];
  await converge([before, other]);
  const { owned } = before;
  const { epoch } = other;
  expect((await after.beat()).errorCode).toBe(ErrorCode.UnreleasedInstanceId);
  await before.leave(-2);
  await converge([other, after]);
  expect([after.owned, other.epoch]).toEqual([owned, epoch]);
});

test("the uniform assignor is even, and a newcomer takes no more than its share from the others", () => {
  const check = (counts, memberCount) => {
    const partitionCounts = new Map(counts.map((count, index) => [`topic${index}`, count]));
    const assign = (current) =>
      ASSIGNORS.uniform(
        current.map((held, index) => ({
          sortKey: `${index}`,
          topicIds: new Set(partitionCounts.keys()),
          current: held,
        })),
        partitionCounts,
      );
    const before = assign(Array.from({ length: memberCount }, () => new Set()));
    const after = assign([...before, new Set()]);
    const sizes = after.map(({ size }) => size);
    expect(new Set(after.flatMap((keys) => [...keys])).size).toBe(
      counts.reduce((total, count) => total + count),
    );
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    for (const [index, held] of before.entries())
      expect([...after[index]].filter((key) => !held.has(key))).toEqual([]);
  };
  const counts = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 5 });
  fc.assert(fc.property(counts, fc.integer({ min: 1, max: 12 }), check), { seed: 1 });
});

test("a new topic that matches a pattern is shared out without moving any other partition", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders-a", {}, 4);
  const consumers = ["a", "b"].map((id) => consumerOf(broker, id, { subscribedTopicRegex: "orders-.*" }));
  await converge(consumers);
  const before = consumers.map(({ owned }) => owned);

  await broker.createTopic("orders-b", {}, 2);
  await converge(consumers);

  expect(consumers.map(({ owned }) => owned.length)).toEqual([3, 3]);
  expect(consumers.map(({ owned }) => owned)).toEqual(before.map((kept) => expect.arrayContaining(kept)));
});
