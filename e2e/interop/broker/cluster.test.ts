import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startEngine } from "@/broker/engine";
import { seeded } from "@/broker/testing/random";
import { CLIENTS, readTopic } from "@/e2e/support/clients";
import { sampleLines } from "@/e2e/support/clients/job";
import { survivesFailover } from "@/e2e/support/failover";
import { kafkaTool } from "@/e2e/support/kafka-tools";
import { poll } from "@/e2e/support/poll";

test("stops and starts, a wiped folder and a reassignment lose and double nothing under real clients", async () => {
  await expect(survivesFailover(6, seeded(1).below)).resolves.toBeUndefined();
});

test("kafka-reassign-partitions and kafka-leader-election work on three brokers", async () => {
  const cluster = await startEngine({ brokers: 3, topics: [{ name: "orders" }] });
  const folder = await mkdtemp(join(tmpdir(), "osprey-plan-"));
  onTestFinished(() => Promise.all([cluster.stop(), rm(folder, { recursive: true })]));
  const tool = (name, args) =>
    kafkaTool(name, ["--bootstrap-server", cluster.bootstrapServers, ...args.split(" ")]);
  const lines = sampleLines("order", 100);
  await CLIENTS.kcat.produce(cluster, { topic: "orders", lines });

  const plan = join(folder, "plan.json");
  await writeFile(
    plan,
    JSON.stringify({ version: 1, partitions: [{ topic: "orders", partition: 0, replicas: [2, 1] }] }),
  );
  await tool("reassign-partitions", `--reassignment-json-file ${plan} --execute --throttle 1000000`);
  const verified = await tool("reassign-partitions", `--reassignment-json-file ${plan} --verify`);
  expect(verified).toMatch(/orders-0 is completed.*Clearing broker-level throttles/s);

  await cluster.stopBroker(2);
  await cluster.startBroker(2);
  await poll(
    () => tool("topics", "--describe --topic orders"),
    (text) => /Leader: 1\s+Replicas: 2,1\s+Isr: 2,1/.test(text),
  );
  expect(await tool("leader-election", "--election-type preferred --all-topic-partitions")).toMatch(
    /Successfully.*orders-0/,
  );
  expect(await tool("topics", "--describe --topic orders")).toContain("Leader: 2");
  expect((await readTopic(cluster, "orders")).sort()).toEqual(lines.sort());
});
