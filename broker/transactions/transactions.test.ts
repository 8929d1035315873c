import { describe, expect, test } from "vitest";
import { ErrorCode } from "@/lib/wire/errors";
import { DescribeTransactions, OffsetFetch } from "@/lib/wire/messages";
import { batchOf } from "../testing/requests";
import { testBroker } from "../testing/test-broker";

async function setUp(protocol, timeoutMs = 60_000) {
  const broker = await testBroker({ "osprey.disk.reserve.bytes": "0" });
  await broker.createTopic("orders", {}, 2);
  const producer = await broker.producer("writer", protocol, timeoutMs);
  return {
    broker,
    producer,
    visible: (partition = 0) => broker.values("orders", { committed: true, partition }),
  };
}

describe("an idempotent producer", () => {
  test.each(["settle", "restart", "kill", "cutPower"])(
    "that repeats one of its last five batches gets the first offset (%s)",
    async (step) => {
      const { broker } = await setUp(2);
      const producer = await broker.producer();
      // Large enough for a checkpoint, which then has to carry the producer.
      const batches = Array.from({ length: 6 }, (_, index) =>
        producer.nextBatch("orders", [`${index}`.repeat(10_000)]),
      );
      for (const batch of batches) await producer.sendBatch("orders", batch);
      await broker[step]();

      for (const index of [1, 5])
        expect(await producer.sendBatch("orders", batches[index])).toMatchObject({
          errorCode: 0,
          baseOffset: BigInt(index),
        });
      expect((await producer.sendBatch("orders", batches[0])).errorCode).toBe(
        ErrorCode.OutOfOrderSequenceNumber,
      );
      expect(await broker.values("orders")).toHaveLength(6);
    },
  );

  test("whose state has expired may go on at sequence 7, but not under transactions v2", async () => {
    const { broker, producer: transactional } = await setUp(2);
    const producer = await broker.producer();
    await producer.produce("orders", ["a"]);
    for (const each of [producer, transactional]) each.sequences.set("orders-0", 7);
    expect((await producer.produce("orders", ["b"])).errorCode).toBe(ErrorCode.OutOfOrderSequenceNumber);

    await broker.advanceMs(2 * 86_400_000);
    producer.sequences.set("orders-0", 7);
    expect((await producer.produce("orders", ["b"])).errorCode).toBe(0);
    expect((await transactional.produce("orders", ["c"])).errorCode).toBe(ErrorCode.OutOfOrderSequenceNumber);
  });

  test("never gets an id that was handed out before a power cut", async () => {
    const { broker } = await setUp(2);
    const { producerId } = await broker.producer();
    await broker.cutPower();
    expect((await broker.producer()).producerId).toBeGreaterThan(producerId);
  });
});

describe.each([1, 2])("transactions v%i", (protocol) => {
  test("abort, commit, abort lists the aborts in the order of their markers, and null under read_uncommitted", async () => {
    const { broker, producer, visible } = await setUp(protocol);
    for (const commits of [false, true, false]) {
      await producer.produce("orders", [`${commits}`]);
      await producer.end(commits);
    }
    expect((await broker.fetch("orders", 0, { committed: true })).abortedTransactions).toMatchObject([
      { firstOffset: 0n },
      { firstOffset: 4n },
    ]);
    expect((await broker.fetch("orders", 0)).abortedTransactions).toBeNull();
    expect(await visible()).toEqual(["true"]);
  });

  test.each([0, 2])(
    "one that is open at offset %i holds readers there, across a restart too",
    async (offset) => {
      const { broker, producer, visible } = await setUp(protocol);
      if (offset > 0) await broker.produce("orders", ["a", "b"]);
      await producer.produce("orders", ["open"]);
      await broker.produce("orders", ["later"]);
      await broker.cutPower();
      expect(await visible()).toHaveLength(offset);
      await producer.end(true);
      expect((await visible()).slice(offset)).toEqual(["open", "later"]);
    },
  );

  test("a crash at any point of a commit leaves all of it or nothing", async () => {
    const { broker, producer, visible } = await setUp(protocol);
    for (const partition of [0, 1]) await producer.produce("orders", ["a"], partition);
    await producer.commitOffset("readers", "orders", 1);
    const { disk } = broker;
    const crashes = [];
    disk.onChange = () =>
      crashes.push(disk.afterPowerCut(), disk.afterPowerCut({ tears: true }), disk.afterKill());
    await producer.end(true);
    disk.onChange = () => {};

    const outcomes = new Set();
    for (const crashed of crashes) {
      await broker.start(crashed);
      await broker.advanceMs(60_000);
      expect((await broker.fetch("orders", 0)).lastStableOffset).toBeGreaterThan(0n);
      outcomes.add(`${await visible(0)} ${await visible(1)} ${await broker.committed("readers", "orders")}`);
    }
    expect([...outcomes].sort()).toEqual(["  -1", "a a 1"]);
  });

  test("a write that arrives after the abort is refused, and the stable offset moves on", async () => {
    const { broker, producer } = await setUp(protocol);
    await producer.produce("orders", ["a"]);
    const late = producer.nextBatch("orders", ["late"]);
    await producer.end(false);
    const expected = protocol === 1 ? ErrorCode.InvalidTxnState : ErrorCode.InvalidProducerEpoch;
    expect((await producer.sendBatch("orders", late)).errorCode).toBe(expected);
    expect(await broker.fetch("orders", 0)).toMatchObject({ lastStableOffset: 2n, highWatermark: 2n });
  });

  test("a new producer aborts and fences the old one", async () => {
    const { broker, producer, visible } = await setUp(protocol);
    await producer.produce("orders", ["zombie"]);
    const successor = await broker.producer("writer", protocol);
    await successor.produce("orders", ["successor"]);
    expect((await producer.end(true)).errorCode).toBe(ErrorCode.ProducerFenced);
    await successor.end(true);
    expect(await visible()).toEqual(["successor"]);
  });

  test("one that outlasts its time-out is aborted", async () => {
    const { broker, producer, visible } = await setUp(protocol, 5000);
    await producer.produce("orders", ["slow"]);
    await broker.produce("orders", ["behind"]);
    await broker.advanceMs(4999);
    expect(await visible()).toEqual([]);
    await broker.advanceMs(1);
    expect(await visible()).toEqual(["behind"]);
    expect((await producer.end(true)).errorCode).not.toBe(0);
  });

  test("its offsets are unstable until it ends, and count only if it commits", async () => {
    const { broker, producer } = await setUp(protocol);
    const request = {
      groupId: "readers",
      topics: [{ name: "orders", partitionIndexes: [0] }],
      requireStable: true,
    };
    for (const [offset, commits] of [
      [5, true],
      [9, false],
    ]) {
      await producer.commitOffset("readers", "orders", offset);
      expect((await broker.send(OffsetFetch, request, 7)).topics[0].partitions[0].errorCode).toBe(
        ErrorCode.UnstableOffsetCommit,
      );
      await producer.end(commits);
    }
    expect(await broker.committed("readers", "orders")).toBe(5);
  });

  test("markers that a full disk held up are written once there is room", async () => {
    const { broker, producer, visible } = await setUp(protocol);
    await producer.produce("orders", ["a"]);
    // Room for the decision, but not for the marker.
    broker.disk.freeBytes = 150;
    expect((await producer.end(true)).errorCode).toBe(0);
    expect(await visible()).toEqual([]);
    broker.disk.freeBytes = 10_000;
    await broker.advanceMs(1000);
    expect(await visible()).toEqual(["a"]);
  });
});

test("after its last epoch a producer gets a new id, and a repeated commit gets the same answer", async () => {
  const { broker, producer, visible } = await setUp(2);
  const { transactions } = broker.broker.transactions;
  transactions.set("writer", { ...transactions.get("writer"), producerEpoch: 32_766 });
  const before = Object.assign(producer, { producerEpoch: 32_766 }).identity;
  await producer.produce("orders", ["a"]);
  const reply = await producer.end(true);
  expect(reply).toMatchObject({ errorCode: 0, producerEpoch: 0 });
  expect(reply.producerId).not.toBe(before.producerId);

  await broker.cutPower();
  expect(await Object.assign(producer, before).end(true)).toEqual(reply);
  await producer.produce("orders", ["b"]);
  await producer.end(true);
  expect(await visible()).toEqual(["a", "b"]);
});

test("a transactional batch needs its transactional id, and an idle id expires", async () => {
  const { broker, producer } = await setUp(2);
  const batch = batchOf(["a"], broker.clock.now(), {
    ...producer.identity,
    baseSequence: 0,
    transactional: true,
  });
  expect((await broker.produceBatch("orders", batch)).errorCode).toBe(
    ErrorCode.TransactionalIdAuthorizationFailed,
  );
  await broker.advanceMs(8 * 86_400_000);
  const { transactionStates } = await broker.send(DescribeTransactions, { transactionalIds: ["writer"] });
  expect(transactionStates[0].errorCode).toBe(ErrorCode.TransactionalIdNotFound);
});

test("a write whose enrolment could not be synced is not let in when it is sent again", async () => {
  const { broker, producer } = await setUp(2);
  const batch = producer.nextBatch("orders", ["a"]);
  broker.disk.failsSyncs = true;
  await producer.sendBatch("orders", batch);
  broker.disk.failsSyncs = false;
  expect((await producer.sendBatch("orders", batch)).errorCode).toBe(ErrorCode.NotEnoughReplicas);
  expect(await broker.values("orders")).toEqual([]);
});
