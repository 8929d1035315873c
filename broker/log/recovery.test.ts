import { describe, expect, test } from "vitest";
import { ErrorCode } from "@/lib/wire/errors";
import { OffsetForLeaderEpoch } from "@/lib/wire/messages";
import { splitBatches } from "@/lib/wire/records";
import { FakeDisk } from "../testing/fake-disk";
import { batchOf } from "../testing/requests";
import { testBroker, watch } from "../testing/test-broker";

const numbered = (count, padding = 0) =>
  Array.from({ length: count }, (_, index) => `${index}`.padEnd(padding, "."));
const segmentOf = (disk) => disk.paths(/orders-0.*\.log$/)[0];

async function brokerWith(values, settings = {}) {
  const broker = await testBroker(settings);
  await broker.createTopic("orders");
  for (const value of values) await broker.produce("orders", [value]);
  return broker;
}

describe("after a power cut", () => {
  test("everything acknowledged under acks=all is there, and acks=1 promises nothing", async () => {
    const broker = await brokerWith(["a", "b"]);
    await broker.produce("orders", ["c"], { acks: 1 });
    await broker.cutPower();
    expect(await broker.values("orders")).toEqual(["a", "b"]);
  });

  test("an unsynced last batch that is cut at any byte, or has any bit flipped, leaves the batches before it", async () => {
    const broker = await brokerWith(["a", "b"]);
    const syncedBytes = broker.disk.bytesOf(segmentOf(broker.disk)).length;
    await broker.produce("orders", ["c"], { acks: 1 });
    const crashed = broker.disk.afterKill();
    const whole = crashed.bytesOf(segmentOf(crashed));

    // The checksum does not cover the first 16 bytes, of which the length is checked by it all the same.
    for (let position = syncedBytes; position < whole.length; position++) {
      const flipped = Buffer.from(whole);
      flipped[position] ^= 1 << (position % 8);
      const isCovered = position - syncedBytes >= 16 || (position - syncedBytes) >> 2 === 2;
      for (const bytes of isCovered
        ? [whole.subarray(0, position), flipped]
        : [whole.subarray(0, position)]) {
        const disk = crashed.afterKill();
        disk.replace(segmentOf(disk), bytes);
        await broker.start(disk);
        await broker.produce("orders", ["d"]);
        expect(await broker.read("orders")).toMatchObject([
          { value: "a" },
          { value: "b" },
          { value: "d", offset: 2 },
        ]);
      }
    }
  });

  test("a torn batch does not bring to life a batch that it carries as a value", async () => {
    const broker = await brokerWith(["a"]);
    const carried = batchOf(["forged"], 0);
    carried.writeBigInt64BE(1n);
    await broker.produce("orders", [carried, "padding"], { acks: 1 });
    const disk = broker.disk.afterKill();
    disk.replace(segmentOf(disk), disk.bytesOf(segmentOf(disk)).subarray(0, -3));
    await broker.start(disk);
    expect(await broker.values("orders")).toEqual(["a"]);
  });

  test("a commit of 10 on a log that is shortened to 5 is lowered, so the group reads what comes next", async () => {
    const broker = await brokerWith(numbered(5));
    await broker.produce("orders", numbered(5), { acks: 1 });
    await broker.commit("readers", "orders", 10);
    await broker.commit("far-ahead", "orders", 5000);
    await broker.cutPower();

    expect(await broker.committed("readers", "orders")).toBe(5);
    expect(await broker.committed("far-ahead", "orders")).toBe(5000);
    expect(broker.reports.join()).toContain("the commit of readers is lowered from 10 to 5");
    await broker.produce("orders", numbered(20));
    await broker.cutPower();
    expect(await broker.committed("readers", "orders")).toBe(5);
  });

  test("a running consumer can learn where the log was cut", async () => {
    const broker = await brokerWith(numbered(5));
    await broker.produce("orders", numbered(5), { acks: 1 });
    await broker.cutPower();
    await broker.produce("orders", numbered(20));

    const topics = [{ topic: "orders", partitions: [{ partition: 0, leaderEpoch: 0 }] }];
    const reply = await broker.send(OffsetForLeaderEpoch, { topics });
    expect(reply.topics[0].partitions[0]).toMatchObject({ errorCode: 0, leaderEpoch: 0, endOffset: 5n });
  });
});

describe.each([
  { where: "past the checkpoint, after a kill", padding: 0, stop: (broker, flip) => broker.kill(flip) },
  { where: "in a small log, after a clean stop", padding: 0, stop: (broker, flip) => broker.restart(flip) },
  { where: "below the checkpoint", padding: 10_000, stop: (broker, flip) => broker.restart(flip) },
])("a flipped bit in batch 3 of 10 synced ones, $where", ({ padding, stop }) => {
  test.each([
    ["offset", 7],
    ["offset's high half", 3],
    ["length", 9],
    ["magic", 16],
    ["last offset delta", 26],
    ["records", 66],
  ])("in its %s: it is set aside and reported, and the other nine survive", async (_field, byte) => {
    const values = numbered(10, padding);
    const broker = await brokerWith(values);
    const path = segmentOf(broker.disk);
    const bytes = broker.disk.bytesOf(path);
    const third = [...splitBatches(bytes)][2];
    third[byte] ^= 4;
    await stop(broker, () => broker.disk.replace(path, bytes));

    // Damage below a checkpoint is found by the first read of it, which gets an error that clients retry.
    const isFoundLate = padding > 0;
    expect((await broker.fetch("orders", 2)).errorCode).toBe(isFoundLate ? ErrorCode.KafkaStorageError : 0);
    await broker.settle();
    expect(await broker.values("orders")).toEqual(values.toSpliced(2, 1));
    expect(broker.disk.paths(/\.damaged$/).map((file) => broker.disk.bytesOf(file))).toEqual([third]);
    expect(broker.reports.join()).toContain("from offset 2 on were set aside");

    expect((await broker.produce("orders", ["next"])).baseOffset).toBe(10n);
    await broker.cutPower();
    expect(await broker.values("orders")).toEqual([...values.toSpliced(2, 1), "next"]);
  });
});

describe("across a restart", () => {
  test("a deleted group and a deleted topic stay gone, and the rest can be fetched without a new write", async () => {
    const broker = await brokerWith(["a"]);
    await broker.createTopic("old");
    await broker.produce("old", ["b"]);
    await broker.commit("kept", "old", 1);
    await broker.commit("kept", "orders", 1);
    await broker.deleteTopic("old");
    await broker.cutPower();
    await broker.restart();

    expect((await broker.fetch("old", 0)).errorCode).toBe(ErrorCode.UnknownTopicOrPartition);
    expect(broker.disk.paths(/\/old-0/)).toEqual([]);
    expect(await broker.values("orders")).toEqual(["a"]);
    await broker.createTopic("old");
    expect([await broker.committed("kept", "old"), await broker.committed("kept", "orders")]).toEqual([
      -1, 1,
    ]);
  });

  test("a lost or damaged index and checkpoint are rebuilt", async () => {
    const values = numbered(40, 3000);
    const broker = await brokerWith(values);
    await broker.restart(() => {
      const derived = broker.disk.paths(/orders-0.*(\.idx|checkpoint)$/);
      expect(derived).toHaveLength(2);
      for (const path of derived) broker.disk.replace(path, broker.disk.bytesOf(path).reverse());
    });
    expect((await broker.read("orders", { maxBytes: 1 })).map(({ value }) => value)).toEqual(values);
  });

  test("only what lies past the checkpoint is read", async () => {
    const broker = await brokerWith(numbered(100, 10_000));
    await broker.advanceMs(60_000);
    await broker.produce("orders", ["late"]);
    const disk = broker.disk.afterPowerCut();
    // A checkpoint is not synced, so only a kill is sure to keep it.
    const killed = broker.disk.afterKill();
    let bytesRead = 0;
    const read = killed.read.bind(killed);
    killed.read = (...request) => {
      const count = read(...request);
      bytesRead += count;
      return count;
    };
    await broker.start(killed);
    expect(bytesRead).toBeLessThan(10_000);
    await broker.start(disk);
    expect(await broker.values("orders")).toHaveLength(101);
  });

  test("Orders and orders keep separate logs on a file system that ignores case", async () => {
    const broker = await testBroker({}, Object.assign(new FakeDisk(), { ignoresCase: true }));
    for (const topic of ["Orders", "orders"]) {
      await broker.createTopic(topic);
      await broker.produce(topic, [topic]);
    }
    await broker.restart();
    expect([await broker.values("Orders"), await broker.values("orders")]).toEqual([["Orders"], ["orders"]]);
  });

  test("data of a newer format, or of another node, is refused", async () => {
    const { disk } = await brokerWith(["a"]);
    await expect(testBroker({ "node.id": "7" }, disk.afterKill())).rejects.toThrow("Start with node.id=0");
    disk.replace("/data/format.json", Buffer.from('{"version":2}'));
    await expect(testBroker({}, disk.afterKill())).rejects.toThrow("has format 2");
  });
});

describe("when the disk fails", () => {
  test("a disk that fills mid-write gives an error and offset -1, and appends work once there is room", async () => {
    const broker = await brokerWith(["a"], { "osprey.disk.reserve.bytes": "0" });
    broker.disk.freeBytes = 30;
    expect(await broker.produce("orders", ["lost"])).toMatchObject({
      errorCode: ErrorCode.KafkaStorageError,
      baseOffset: -1n,
    });
    broker.disk.freeBytes = 10_000;
    expect(await broker.produce("orders", ["b"])).toMatchObject({ errorCode: 0, baseOffset: 1n });
    await broker.cutPower();
    expect(await broker.values("orders")).toEqual(["a", "b"]);
  });

  test("producers stop at the reserve, where commits and deleting a topic still work", async () => {
    const broker = await testBroker({ "osprey.disk.reserve.bytes": "50000" });
    await broker.createTopic("orders");
    broker.disk.freeBytes = 100_000;
    let reply = { errorCode: 0 };
    while (reply.errorCode === 0) reply = await broker.produce("orders", numbered(1, 4000));

    expect(reply.errorCode).toBe(ErrorCode.KafkaStorageError);
    expect(broker.disk.freeBytes).toBeGreaterThanOrEqual(50_000);
    expect(await broker.commit("readers", "orders", 1)).toBe(0);
    expect((await broker.deleteTopic("orders")).errorCode).toBe(0);
  });

  test("a failed sync takes the log offline and is never tried again", async () => {
    const broker = await brokerWith(["a"]);
    broker.disk.failsSyncs = true;
    expect(await broker.produce("orders", ["b"])).toMatchObject({
      errorCode: ErrorCode.KafkaStorageError,
      baseOffset: -1n,
    });
    broker.disk.failsSyncs = false;
    const { syncCount } = broker.disk;
    expect((await broker.produce("orders", ["c"])).errorCode).toBe(ErrorCode.KafkaStorageError);
    expect(broker.disk.syncCount).toBe(syncCount);
  });
});

describe("what is durable", () => {
  test("a batch and its duplicate wait for the sync, and readers do not see it before", async () => {
    const broker = await brokerWith([]);
    const producer = await broker.producer();
    const batch = producer.nextBatch("orders", ["a"]);
    let release = () => {};
    broker.disk.syncGate = new Promise((resolve) => {
      release = resolve;
    });
    const sends = [watch(producer.sendBatch("orders", batch)), watch(producer.sendBatch("orders", batch))];
    broker.client = broker.connect();
    await broker.settle();

    expect(sends.map(({ isDone }) => isDone)).toEqual([false, false]);
    expect(await broker.fetch("orders", 0)).toMatchObject({ highWatermark: 0n, records: { length: 0 } });
    release();
    expect(await Promise.all(sends.map(({ promise }) => promise))).toMatchObject([
      { baseOffset: 0n },
      { baseOffset: 0n },
    ]);
    expect(await broker.values("orders")).toEqual(["a"]);
  });

  test("requests that arrive together share one sync", async () => {
    const broker = await brokerWith(["a"]);
    const { syncCount } = broker.disk;
    const replies = await Promise.all(numbered(50).map((value) => broker.produce("orders", [value])));
    expect(replies.map(({ baseOffset }) => Number(baseOffset))).toEqual(
      numbered(50).map((value) => Number(value) + 1),
    );
    expect(broker.disk.syncCount - syncCount).toBe(1);
  });

  test.each([
    ["flush.messages", 1],
    ["flush.ms", 100],
  ])("%s makes acks=1 durable too", async (key, value) => {
    const broker = await brokerWith([]);
    await broker.setConfigs("orders", { [key]: value });
    await broker.produce("orders", ["a"], { acks: 1 });
    await broker.advanceMs(100);
    await broker.cutPower();
    expect(await broker.values("orders")).toEqual(["a"]);
  });
});
