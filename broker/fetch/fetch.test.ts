import { expect, test, vi } from "vitest";
import { ErrorCode } from "@/lib/wire/errors";
import { Fetch } from "@/lib/wire/messages";
import { requestsOver, visibleRecords } from "../testing/requests";
import { testBroker, watch } from "../testing/test-broker";

const wanted = (partitions, partitionMaxBytes = 2 ** 20) => [
  {
    topic: "orders",
    partitions: partitions.map(([partition, offset]) => ({
      partition,
      fetchOffset: BigInt(offset),
      partitionMaxBytes,
    })),
  },
];

async function setUp(partitionCount = 3) {
  const broker = await testBroker();
  await broker.createTopic("orders", {}, partitionCount);
  const client = broker.connect();
  const fetch = (request) => client.send(Fetch, { maxWaitMs: 0, minBytes: 1, topics: [], ...request }, 12);
  return { broker, client, fetch, consumer: requestsOver((...request) => client.send(...request)) };
}

test("an empty partition has records of length 0 and real watermarks; a failing one has -1, at once", async () => {
  const { broker, consumer } = await setUp();
  await broker.produce("orders", ["a"]);
  expect(await consumer.fetch("orders", 1)).toMatchObject({
    errorCode: 0,
    highWatermark: 1n,
    logStartOffset: 0n,
    records: { length: 0 },
  });
  const failed = { highWatermark: -1n, lastStableOffset: -1n, logStartOffset: -1n, records: { length: 0 } };
  expect(await consumer.fetch("orders", 2, { maxWaitMs: 60_000 })).toMatchObject({
    errorCode: ErrorCode.OffsetOutOfRange,
    ...failed,
  });
  expect(await consumer.fetch("none", 0, { maxWaitMs: 60_000 })).toMatchObject({
    errorCode: ErrorCode.UnknownTopicOrPartition,
    ...failed,
  });
});

test("a 500 KB batch comes whole under a limit of 1 byte, from inside it, in the first partition that has data", async () => {
  const { broker, fetch } = await setUp();
  for (const partition of [1, 2]) await broker.produce("orders", ["a", "x".repeat(500_000)], { partition });
  const { partitions } = (
    await fetch({
      maxBytes: 1,
      topics: wanted(
        [
          [0, 0],
          [1, 1],
          [2, 0],
        ],
        1,
      ),
    })
  ).responses[0];
  expect(partitions.map((partition) => visibleRecords(partition).length)).toEqual([0, 2, 0]);
});

test("an idle fetch is answered at the end of its wait, or as soon as min_bytes are there", async () => {
  const { broker, consumer } = await setUp();
  const idle = watch(consumer.fetch("orders", 0, { maxWaitMs: 500 }));
  await broker.advanceMs(499);
  expect(idle.isDone).toBe(false);
  await broker.advanceMs(1);
  expect(idle.value.records).toHaveLength(0);

  const hungry = watch(consumer.fetch("orders", 0, { maxWaitMs: 500, minBytes: 1000 }));
  await broker.produce("orders", ["small"]);
  await broker.settle();
  expect(hungry.isDone).toBe(false);
  await broker.produce("orders", ["x".repeat(1000)]);
  expect(visibleRecords(await hungry.promise)).toHaveLength(2);
});

test("a waiting fetch ends when its topic is deleted, and lets go of the log when its client leaves", async () => {
  const { broker, client, consumer } = await setUp();
  watch(consumer.fetch("orders", 0, { maxWaitMs: 60_000 }));
  client.connection.close();
  await broker.settle();
  expect(broker.broker.logs.partition("orders", 0).watchers.size).toBe(0);

  const waiting = broker.fetch("orders", 0, { maxWaitMs: 60_000 });
  broker.client = broker.connect();
  await broker.deleteTopic("orders");
  expect((await waiting).errorCode).toBe(ErrorCode.UnknownTopicOrPartition);
});

test("in a session, idle partitions are neither sent nor looked at", async () => {
  const { broker, fetch } = await setUp(1000);
  const all = Array.from({ length: 1000 }, (_, partition) => [partition, 0]);
  const { sessionId, responses } = await fetch({ sessionEpoch: 0, topics: wanted(all) });
  expect(responses[0].partitions).toHaveLength(1000);

  const lookUps = vi.spyOn(broker.broker.logs.byName, "get");
  const next = fetch({ sessionId, sessionEpoch: 1, maxWaitMs: 500 });
  await broker.produce("orders", ["a"], { partition: 700 });
  expect((await next).responses[0].partitions).toMatchObject([{ partitionIndex: 700, highWatermark: 1n }]);
  expect(lookUps.mock.calls.length).toBeLessThan(5);

  expect((await fetch({ sessionId, sessionEpoch: 2, topics: wanted([[700, 1]]) })).responses).toEqual([]);
  expect((await fetch({ sessionId, sessionEpoch: 2 })).errorCode).toBe(ErrorCode.InvalidFetchSessionEpoch);
});

test("in a session, a busy partition does not starve the others", async () => {
  const { broker, fetch } = await setUp();
  for (const partition of [0, 0, 0, 1, 2]) await broker.produce("orders", ["a"], { partition });
  const served = ({ responses }) =>
    responses[0].partitions.find(({ records }) => records.length > 0).partitionIndex;
  const first = await fetch({
    sessionEpoch: 0,
    maxBytes: 1,
    topics: wanted([
      [0, 0],
      [1, 0],
      [2, 0],
    ]),
  });
  const next = (sessionEpoch, moved) =>
    fetch({ sessionId: first.sessionId, sessionEpoch, maxBytes: 1, topics: wanted([moved]) });
  expect([first, await next(1, [0, 1]), await next(2, [1, 1])].map(served)).toEqual([0, 1, 2]);
});
