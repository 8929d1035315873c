import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Kafka, logLevel } from "kafkajs";
import { expect, onTestFinished, test } from "vitest";
import { encodeRequest } from "@/lib/wire/frames";
import { Fetch, Metadata } from "@/lib/wire/messages";
import { startEngine } from "./engine";

async function start(options = {}) {
  const broker = await startEngine({ onLog: () => {}, ...options });
  onTestFinished(() => broker.stop());
  return broker;
}

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "osprey-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function client({ bootstrapServers }, kind) {
  const connected = new Kafka({ brokers: [bootstrapServers], logLevel: logLevel.NOTHING })[kind]();
  await connected.connect();
  onTestFinished(() => connected.disconnect());
  return connected;
}

const portOf = ({ bootstrapServers }) => Number(bootstrapServers.split(":")[1]);

async function socketTo(broker) {
  const socket = connect(portOf(broker), "127.0.0.1").on("error", () => {});
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  return socket;
}

const closed = (socket) => new Promise((resolve) => socket.resume().once("close", resolve));

test("declared topics are created once, and records are there after a restart", async () => {
  const options = {
    dataDir: temporaryFolder(),
    topics: [{ name: "orders", partitions: 2, configs: { "retention.ms": "-1" } }],
  };
  const first = await start(options);
  await (await client(first, "producer")).send({ topic: "orders", messages: [{ value: "a", partition: 1 }] });
  await first.stop();

  const offsets = await (await client(await start(options), "admin")).fetchTopicOffsets("orders");
  expect(offsets.sort((left, right) => left.partition - right.partition).map(({ high }) => high)).toEqual([
    "0",
    "1",
  ]);
});

test.each([
  [{ settings: { "num.partitons": "3" } }, "no setting num.partitons"],
  [{ settings: { "num.partitions": "many" } }, 'num.partitions cannot be "many"'],
  [{ settings: { listeners: "localhost:9092" } }, "NAME://HOST:PORT"],
  [{ settings: { listeners: "INSIDE://127.0.0.1:0" } }, "listener.security.protocol.map"],
  [{ settings: { listeners: "SSL://127.0.0.1:0" } }, "ssl.keystore.location"],
  [{ settings: { listeners: "PLAINTEXT://:0" } }, "osprey.allow.unauthenticated.remote"],
  [{ host: "0.0.0.0" }, "osprey.allow.unauthenticated.remote"],
  [{ topics: [{ name: "a b" }] }, "declared topic a b"],
])("%j is refused in one line", async (options, hint) => {
  const error = await start(options).catch((refusal) => refusal);
  expect(error).toMatchObject({ name: "StartError", message: expect.stringContaining(hint) });
  expect(error.message).not.toContain("\n");
});

test("a port in use, a locked folder and an unusable folder each say what to do", async () => {
  const dataDir = temporaryFolder();
  const running = await start({ dataDir });
  await expect(start({ port: portOf(running) })).rejects.toThrow("is in use");
  await expect(start({ dataDir })).rejects.toThrow("Another Osprey is using");
  writeFileSync(join(dataDir, "file"), "");
  await expect(start({ dataDir: join(dataDir, "file", "below") })).rejects.toThrow("cannot be written");
  await running.stop();
  expect(existsSync(join(dataDir, "stopped-cleanly"))).toBe(true);
});

test("a client that never reads and one that trickles bytes harm no other, and are closed as idle", async () => {
  const broker = await start({
    topics: [{ name: "orders" }],
    settings: { "connections.max.idle.ms": "1000" },
  });
  const producer = await client(broker, "producer");
  await producer.send({ topic: "orders", messages: [{ value: "x".repeat(900_000) }] });

  const deaf = (await socketTo(broker)).pause();
  const topics = [
    { topic: "orders", partitions: [{ partition: 0, fetchOffset: 0n, partitionMaxBytes: 2 ** 20 }] },
  ];
  const fetch = Buffer.concat(
    encodeRequest(
      Fetch,
      { version: 12, correlationId: 0, clientId: null },
      { maxWaitMs: 0, minBytes: 0, topics },
    ),
  );
  const { arrayBuffers } = process.memoryUsage();
  deaf.write(Buffer.concat(Array(2000).fill(fetch)));
  const slow = await socketTo(broker);
  slow.write(Buffer.from([0, 255, 0, 0]));
  const trickle = setInterval(() => slow.write("x"), 50);

  expect(await producer.send({ topic: "orders", messages: [{ value: "b" }] })).toMatchObject([
    { baseOffset: "1" },
  ]);
  await closed(slow).finally(() => clearInterval(trickle));
  expect(process.memoryUsage().arrayBuffers - arrayBuffers).toBeLessThan(100_000_000);
  await closed(deaf);
});

test("connections past max.connections are closed at once", async () => {
  const broker = await start({ settings: { "max.connections": "1" } });
  const first = await socketTo(broker);
  await closed(await socketTo(broker));
  first.write(
    Buffer.concat(encodeRequest(Metadata, { version: 1, correlationId: 7, clientId: null }, { topics: [] })),
  );
  expect((await once(first, "data"))[0].readInt32BE(4)).toBe(7);
});

test("unfinished requests together stay within queued.max.request.bytes", async () => {
  const broker = await start({
    settings: { "socket.request.max.bytes": "1000000", "queued.max.request.bytes": "1000000" },
  });
  const [larger, smaller] = [await socketTo(broker), await socketTo(broker)];
  const unfinished = (length) => Buffer.concat([Buffer.from([0, 15, 0, 0])], length);
  larger.write(unfinished(900_000));
  smaller.write(unfinished(300_000));
  await closed(larger);
  expect(smaller.destroyed).toBe(false);
});

test("so do the replies that clients leave unread", async () => {
  const settings = { "socket.request.max.bytes": "1000000", "queued.max.request.bytes": "10000000" };
  const warnings = [];
  const broker = await start({
    settings,
    topics: [{ name: "orders" }],
    onLog: ({ message }) => warnings.push(message),
  });
  const producer = await client(broker, "producer");
  for (let count = 0; count < 30; count++)
    await producer.send({ topic: "orders", messages: [{ value: "x".repeat(900_000) }] });
  const topics = [
    { topic: "orders", partitions: [{ partition: 0, fetchOffset: 0n, partitionMaxBytes: 2 ** 30 }] },
  ];
  const header = { version: 12, correlationId: 0, clientId: null };
  (await socketTo(broker))
    .pause()
    .write(Buffer.concat(encodeRequest(Fetch, header, { maxWaitMs: 0, minBytes: 0, topics })));
  await expect
    .poll(() => warnings.join(), { timeout: 30_000 })
    .toContain("queued.max.request.bytes is used up");
});
