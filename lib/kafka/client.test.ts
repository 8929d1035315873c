import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { Reader } from "@/lib/wire/codec";
import { encodeResponse, FrameSplitter, readRequestHeader } from "@/lib/wire/frames";
import { ApiVersions, Heartbeat, Metadata } from "@/lib/wire/messages";
import { KafkaClient } from "./client";

async function listen(onSocket) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    onSocket(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    for (const socket of sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  return { address: `127.0.0.1:${server.address().port}`, sockets, close };
}

/** Speaks Metadata up to version 9. It holds its answers until `holdUntil` requests are open. */
async function scriptedBroker({ holdUntil = 1 } = {}) {
  const versions = [];
  const server = await listen((socket) => {
    const frames = new FrameSplitter(1_000_000);
    const held = [];
    socket.on("data", (chunk) => {
      frames.push(chunk);
      for (let frame = frames.next(); frame; frame = frames.next()) {
        const header = readRequestHeader(new Reader(frame));
        if (header.apiKey === ApiVersions.key) {
          const apiKeys = [{ apiKey: Metadata.key, minVersion: 0, maxVersion: 9 }];
          socket.write(Buffer.concat(encodeResponse(ApiVersions, header, { errorCode: 0, apiKeys })));
          continue;
        }
        const clusterId = `answer ${versions.push(header.version)}`;
        held.push(...encodeResponse(Metadata, header, { brokers: [], topics: [], clusterId }));
        if (versions.length >= holdUntil) socket.write(Buffer.concat(held.splice(0)));
      }
    });
  });
  return { ...server, versions };
}

function clientOf(bootstrapServers, options) {
  const client = KafkaClient.create({ bootstrapServers, connectTimeoutMs: 30_000, ...options });
  onTestFinished(() => client.close());
  return client;
}

test("requests are pipelined on one connection, in the newest version that both sides speak", async () => {
  const broker = await scriptedBroker({ holdUntil: 3 });
  const client = clientOf(broker.address);
  const answers = await Promise.all([client.metadata(), client.metadata(), client.metadata()]);
  expect(answers.map(({ clusterId }) => clusterId)).toEqual(["answer 1", "answer 2", "answer 3"]);
  expect(broker.versions).toEqual([9, 9, 9]);
  expect(broker.sockets).toHaveLength(1);
  await expect(client.sendToAny(Heartbeat, {})).rejects.toThrow("does not offer API 12");
});

test("a dead bootstrap address is passed over, and a closed connection is opened again", async () => {
  const [dead, broker] = [await listen(() => {}), await scriptedBroker()];
  await dead.close();
  const client = clientOf(`${dead.address},${broker.address}`);
  await client.metadata();
  await once(broker.sockets[0].end(), "close");
  await expect.poll(() => client.metadata(), { timeout: 30_000 }).toHaveProperty("clusterId");
  expect(broker.sockets).toHaveLength(2);
});

test.each([
  ["timeout", () => {}, { connectTimeoutMs: 50 }],
  ["closed", (socket) => socket.destroy()],
  ["not-kafka", (socket) => socket.write("HTTP/1.1 400 Bad Request\r\n\r\n")],
  ["not-kafka", (socket) => socket.write(Buffer.from([0, 0, 0, 5, 0, 0, 0, 0, 0]))],
])("a failure is named: %s", async (problem, onSocket, options) => {
  const { address } = await listen(onSocket);
  await expect(clientOf(address, options).metadata()).rejects.toMatchObject({ problem, address });
});

test("a closed port is named, and so is a request that is never answered", async () => {
  const broker = await scriptedBroker({ holdUntil: Infinity });
  const client = clientOf(broker.address, { requestTimeoutMs: 50 });
  await expect(client.metadata()).rejects.toMatchObject({ problem: "timeout" });
  await broker.close();
  await expect(clientOf(broker.address).metadata()).rejects.toThrow(`${broker.address} refuses connections`);
});
