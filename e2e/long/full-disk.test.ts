import { Kafka, logLevel } from "kafkajs";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "@/lib/db/testing/test-database";
import { startBackground } from "../support/background";
import { freePort } from "../support/network";
import { apiClient, ensureBuilt, OSPREY_BIN, signIn } from "../support/osprey";

// Linux only: the small disk is a tmpfs in a mount namespace of the server's own.
test("the broker stops short of filling the database's disk, so sign-in and deleting a topic still work", async () => {
  await ensureBuilt();
  const [disk, port, brokerPort] = [await temporaryFolder(), await freePort(), await freePort()];
  const password = "a password for tests";
  const flags = `--data-dir "$0" --port ${port} --broker-port ${brokerPort} --no-pages`;
  const script = `mount -t tmpfs -o size=320m tmpfs "$0" && exec "$1" "$2" ${flags}`;
  const server = startBackground(
    "unshare",
    ["--map-root-user", "--mount", "sh", "-c", script, disk, process.execPath, OSPREY_BIN],
    { OSPREY_ADMIN_PASSWORD: password, DATABASE_URL: "" },
  );
  onTestFinished(() => server.kill());
  await server.waitForOutput("Osprey is ready");

  const kafka = new Kafka({ brokers: [`127.0.0.1:${brokerPort}`], logLevel: logLevel.NOTHING });
  const producer = kafka.producer({ retry: { retries: 2 } });
  await producer.connect();
  onTestFinished(() => producer.disconnect());
  const send = (topic) => producer.send({ topic, messages: [{ value: Buffer.alloc(1_000_000) }] });
  let megabytes = 0;
  await expect(async () => {
    for (; megabytes < 400; megabytes++) await send("flood");
  }).rejects.toThrow();
  expect(megabytes).toBeGreaterThan(30);
  expect(megabytes).toBeLessThan(70);

  const url = `http://127.0.0.1:${port}`;
  const { headers } = await signIn(url, password);
  await apiClient(url, { cookie: headers.get("set-cookie") }).topics.delete({
    cluster: "local",
    topic: "flood",
  });
  await vi.waitFor(() => send("after"), { timeout: 120_000, interval: 500 });
});
