import { expect, test } from "vitest";
import { ErrorCode } from "@/lib/wire/errors";
import { DeleteRecords } from "@/lib/wire/messages";
import { testBroker } from "../testing/test-broker";

const HOUR_MS = 3_600_000;
const LARGE = "x".repeat(400_000);
const bounds = async (broker) => [await broker.offsetAt("orders", -2), await broker.offsetAt("orders", -1)];
const segmentCount = (broker) => broker.disk.paths(/orders-0.*\.log$/).length;

test("segments roll by size, and retention.bytes deletes the oldest as soon as it is set", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders", { "segment.bytes": 2 ** 20 });
  for (let count = 0; count < 7; count++) await broker.produce("orders", [LARGE]);
  expect(segmentCount(broker)).toBe(4);

  await broker.setConfigs("orders", { "retention.bytes": 1_000_000 });
  await broker.settle();
  expect(await bounds(broker)).toEqual([4, 7]);
  expect((await broker.fetch("orders", 3)).errorCode).toBe(ErrorCode.OffsetOutOfRange);
});

test("segments roll by age, and retention.ms deletes them by their newest record", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders", { "segment.ms": HOUR_MS, "retention.ms": 3 * HOUR_MS });
  for (const value of ["a", "b"]) {
    await broker.produce("orders", [value]);
    await broker.advanceMs(2 * HOUR_MS);
  }
  expect(await broker.values("orders")).toEqual(["b"]);
});

test("a log that has expired whole keeps its offsets through a power cut", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders");
  await broker.produce("orders", ["a", "b", "c"], { acks: 1 });
  await broker.advanceMs(10);
  await broker.setConfigs("orders", { "retention.ms": 1 });
  await broker.settle();
  await broker.cutPower();
  expect(await bounds(broker)).toEqual([3, 3]);
  expect((await broker.produce("orders", ["d"])).baseOffset).toBe(3n);
});

test("a broker default that changes applies at once to the topics without their own", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders");
  await broker.createTopic("kept", { "retention.ms": -1 });
  for (const topic of ["orders", "kept"]) await broker.produce(topic, ["a"]);
  await broker.advanceMs(10);
  await broker.setConfigs("", { "log.retention.ms": 1 }, 4);
  await broker.settle();
  expect([await broker.values("orders"), await broker.values("kept")]).toEqual([[], ["a"]]);
});

test("deleted records stay deleted, and their offsets used, when a power cut takes the unsynced log", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders");
  await broker.produce("orders", ["a"]);
  await broker.produce("orders", ["b", "c", "d"], { acks: 1 });
  await broker.send(DeleteRecords, {
    topics: [{ name: "orders", partitions: [{ partitionIndex: 0, offset: 3n }] }],
    timeoutMs: 0,
  });
  expect(await broker.values("orders")).toEqual(["d"]);

  await broker.cutPower();
  await broker.produce("orders", ["e"]);
  await broker.cutPower();
  expect(await broker.read("orders")).toMatchObject([{ offset: 3, value: "e" }]);
});

test("a look-up by time finds the first record that is as late, in any segment and order", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders", { "segment.ms": 300, "index.interval.bytes": 100, "retention.ms": -1 });
  const timestamps = Array.from({ length: 200 }, (_, index) => index * 10 + ((index * 37) % 90));
  for (const timestamp of timestamps) await broker.produce("orders", ["a"], { timestamp });
  await broker.restart();
  expect(segmentCount(broker)).toBeGreaterThan(3);
  for (let time = 0; time < 2200; time += 7) {
    expect(await broker.offsetAt("orders", time)).toBe(
      timestamps.findIndex((timestamp) => timestamp >= time),
    );
  }
});
