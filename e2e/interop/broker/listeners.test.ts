import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { prepareBrokerProcess } from "@/e2e/support/broker-process";
import { CLIENTS, kcat } from "@/e2e/support/clients";
import { sampleLines } from "@/e2e/support/clients/job";
import { createTopics } from "@/e2e/support/clients/kafkajs";
import { freePort } from "@/e2e/support/network";

test("a client behind a forwarded port and one on the host are each told an address that they can reach", async () => {
  const [hostPort, innerPort] = [await freePort(), await freePort()];
  const forwarder = createServer((client) => {
    forwarded++;
    pipeline(client, connect(innerPort, "127.0.0.1"), client, () => {});
  });
  let forwarded = 0;
  const outerPort = await freePort();
  forwarder.listen(outerPort, "127.0.0.1");
  onTestFinished(() => void forwarder.close());

  const broker = await prepareBrokerProcess({
    settings: {
      listeners: `HOST://127.0.0.1:${hostPort},CONTAINER://127.0.0.1:${innerPort}`,
      "advertised.listeners": `HOST://localhost:${hostPort},CONTAINER://127.0.0.1:${outerPort}`,
      "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,HOST:PLAINTEXT,CONTAINER:PLAINTEXT",
    },
  });
  onTestFinished(broker.stop);
  await broker.start();
  const [host, container] = [hostPort, outerPort].map((port) => ({ bootstrapServers: `127.0.0.1:${port}` }));

  const advertised = async (access) => JSON.parse((await kcat(access, ["-L", "-J"]))[0]).brokers[0].name;
  expect(await advertised(host)).toBe(`localhost:${hostPort}`);
  const lines = sampleLines("host", 10);
  await createTopics(host, 1, "shared");
  await CLIENTS.java.produce(host, { topic: "shared", lines });
  expect(forwarded).toBe(0);

  expect(await advertised(container)).toBe(container.bootstrapServers);
  expect(await CLIENTS.java.consume(container, { topic: "shared", group: "inside", count: 10 })).toEqual(
    lines,
  );
});
