import fc from "fast-check";
import { expect, test } from "vitest";
import { ErrorCode } from "@/lib/wire/errors";
import { encodeRequest } from "@/lib/wire/frames";
import {
  ApiVersions,
  DescribeConfigs,
  DescribeGroups,
  Metadata,
  OffsetCommit,
  Produce,
} from "@/lib/wire/messages";
import { Codec } from "@/lib/wire/records";
import { valuesOf } from "@/lib/wire/testing/values";
import { HANDLERS } from "../apis";
import { Disconnected } from "../testing/client";
import { batchOf, requestsOver } from "../testing/requests";
import { testBroker, watch } from "../testing/test-broker";

const SOFTWARE = { clientSoftwareName: "test", clientSoftwareVersion: "1" };

test("an ApiVersions from the future gets error 35 in the oldest layout, and the connection stays open", async () => {
  const broker = await testBroker();
  expect(await broker.send(ApiVersions, SOFTWARE, 99)).toMatchObject({
    errorCode: ErrorCode.UnsupportedVersion,
    apiKeys: [{ apiKey: 18 }],
  });
  expect((await broker.send(ApiVersions, SOFTWARE)).errorCode).toBe(0);
});

test("Produce and the group APIs are offered from version 0 for old librdkafka, and Produce v2 ends the connection", async () => {
  const broker = await testBroker();
  const { apiKeys } = await broker.send(ApiVersions, SOFTWARE);
  for (const key of [0, 10, 11, 12, 13, 14])
    expect(apiKeys.find(({ apiKey }) => apiKey === key).minVersion).toBe(0);
  await expect(broker.send(Produce, { acks: 1, timeoutMs: 0, topicData: [] }, 2)).rejects.toThrow(
    Disconnected,
  );
});

test.each([...HANDLERS.values()].map(({ api }) => [api.key, api]))(
  "API %i serves any well-formed request in each version, and survives damaged ones",
  async (_key, api) => {
    const broker = await testBroker({ "group.min.session.timeout.ms": "0" });
    await broker.createTopic("a", {}, 2);
    const check = async (version, request, damage) => {
      const client = broker.connect();
      const reply = watch(client.send(api, request, version));
      const frame = Buffer.concat(encodeRequest(api, { version, correlationId: 0, clientId: null }, request));
      for (const [position, byte] of damage) frame[4 + (position % (frame.length - 4))] = byte;
      broker.connect().connection.onData(frame);
      for (let round = 0; round < 20 && !reply.isDone; round++) {
        await broker.clock.nextTurn();
        broker.clock.advance(round > 10 ? 1000 : 0);
      }
      expect(client.isClosed && api !== Produce).toBe(false);
      expect(broker.reports.filter((report) => report.startsWith("error"))).toEqual([]);
    };
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(fc.integer(api.versions), valuesOf(api.request, { isTame: true }), damage, check),
      { seed: 1, numRuns: 40 },
    );
  },
);

test.each([
  ["a negative size", "ffffffff"],
  ["a size past socket.request.max.bytes, before its bytes come", "06400001"],
  ["an unknown API", "0000000a7fff000000000001ffff"],
  ["a request that is cut off", "0000000b0003000100000001ffff00"],
  ["an array longer than its frame", "0000000e0003000100000001ffff7fffffff"],
])("%s ends only its own connection", async (_name, hex) => {
  const broker = await testBroker();
  const client = broker.connect();
  client.connection.onData(Buffer.from(hex, "hex"));
  expect(client.isClosed).toBe(true);
  expect((await broker.send(Metadata, { topics: [] })).brokers).toHaveLength(1);
});

test("a request with more than a million array entries is refused", async () => {
  const broker = await testBroker();
  await expect(broker.send(DescribeGroups, { groups: Array(1_000_001).fill("") })).rejects.toThrow(
    Disconnected,
  );
});

test("a client that does not read gets no more work done for it, and then all its replies in order", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders");
  await broker.produce("orders", ["x".repeat(900_000)]);
  const client = Object.assign(broker.connect(), { isReading: false, clientId: "x".repeat(10_000) });
  const fetches = Array.from({ length: 40 }, () =>
    watch(requestsOver((...request) => client.send(...request)).fetch("orders", 0)),
  );
  await broker.settle();
  expect(fetches.filter(({ isDone }) => isDone)).toHaveLength(1);
  expect(client.isBeingRead).toBe(false);

  client.isReading = true;
  client.connection.onDrain();
  await broker.settle();
  expect([fetches.every(({ isDone }) => isDone), client.isBeingRead]).toEqual([true, true]);
});

test("a request that follows a produce on its connection sees the records", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders");
  const [, endOffset] = await Promise.all([broker.produce("orders", ["a"]), broker.offsetAt("orders", -1)]);
  expect(endOffset).toBe(1);
});

test("acks=0 has no reply, and its failure ends the connection", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders");
  const fire = (topic) => watch(broker.produceBatch(topic, batchOf(["a"], broker.clock.now()), { acks: 0 }));
  const sent = fire("orders");
  expect([await broker.values("orders"), sent.isDone]).toEqual([["a"], false]);
  fire("none");
  expect(broker.client.isClosed).toBe(true);
});

test("a name that would outgrow the protocol once its invalid bytes are replaced is refused at the door", async () => {
  const broker = await testBroker();
  const frame = Buffer.concat(
    encodeRequest(
      DescribeGroups,
      { version: 0, correlationId: 0, clientId: null },
      { groups: ["x".repeat(11_000)] },
    ),
  );
  broker.client.connection.onData(frame.fill(0xff, frame.length - 11_000));
  expect(broker.reports).toEqual([expect.stringContaining("too long once its invalid bytes are replaced")]);
});

test("a small request cannot stand for a huge write, reply or decompression", async () => {
  const broker = await testBroker();
  await broker.createTopic("orders");
  const partitions = Array(1000).fill({ partitionIndex: 0, committedOffset: 0n });
  const commit = await broker.send(
    OffsetCommit,
    { groupId: "g".repeat(30_000), memberId: "", topics: [{ name: "orders", partitions }] },
    9,
  );
  expect(commit.topics[0].partitions[0].errorCode).toBe(ErrorCode.InvalidCommitOffsetSize);

  const resources = Array(1000).fill({ resourceType: 2, resourceName: "orders" });
  expect((await broker.send(DescribeConfigs, { resources })).results).toHaveLength(1);

  const records = batchOf([Buffer.alloc(50_000_000)], broker.clock.now(), { codec: Codec.zstd });
  const topicData = [{ name: "orders", partitionData: Array(1000).fill({ index: 0, records }) }];
  const { responses } = await broker.send(Produce, { acks: 1, timeoutMs: 0, topicData }, 11);
  expect(responses[0].partitionResponses.map(({ errorCode }) => errorCode)).toEqual([
    0,
    0,
    0,
    ...Array(997).fill(ErrorCode.MessageTooLarge),
  ]);
});
