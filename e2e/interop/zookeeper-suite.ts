import { expect, onTestFinished } from "vitest";
import { CLIENTS } from "@/e2e/support/clients";
import { sampleLines } from "@/e2e/support/clients/job";
import { startOsprey } from "@/e2e/support/osprey";
import { startWithZooKeeper } from "@/e2e/support/zookeeper-kafka";
import { PATIENT } from "./lag-support";

/** Adds a cluster in ZooKeeper mode, reads its lag and makes every change. */
export async function workThroughZooKeeperCluster(version: string) {
  const access = await startWithZooKeeper(version);
  onTestFinished(access.stop);
  const osprey = await startOsprey({ args: ["--no-broker"], pages: false });
  onTestFinished(osprey.stop);
  const { brokers, connections, topics, groups } = osprey.api;
  const old = { cluster: "old" };
  const orders = { ...old, topic: "orders" };
  const settings = { bootstrapServers: access.bootstrapServers, zookeeper: access.zookeeper };
  await expect
    .poll(() => connections.test({ settings }), PATIENT)
    .toMatchObject({ brokers: 1, failures: [] });
  await connections.create({ ...old, settings });
  await expect.poll(() => brokers.list(old), PATIENT).toMatchObject({ items: [{ state: "up" }] });

  await topics.create({ ...orders, configs: { "segment.ms": "1h", "retention.ms": "1d" } });
  await CLIENTS.kafkajs.produce(access, { topic: "orders", lines: sampleLines("order", 50) });
  for (const count of [10, 20])
    await CLIENTS.kafkajs.consume(access, { topic: "orders", group: `read-${count}`, count });
  const stopped = { type: "classic", status: "stopped", lagIsUpperBound: false };
  await expect
    .poll(() => groups.list(old), PATIENT)
    .toMatchObject({
      items: [
        { name: "read-10", lag: "40", ...stopped },
        { name: "read-20", lag: "30", ...stopped },
      ],
    });

  expect(await connections.obstacles({ ...orders, group: "read-10" })).toEqual({});
  const { changes } = await topics.updateConfigs({ ...orders, remove: ["retention.ms"] });
  expect(changes).toMatchObject([{ before: "86400000", after: "604800000" }]);
  expect((await topics.configs(orders)).items.filter(({ source }) => source === "topic")).toMatchObject([
    { name: "segment.ms", value: "3600000" },
  ]);
  await topics.addPartitions({ ...orders, total: 2 });
  expect(await topics.get(orders)).toMatchObject({
    partitionCount: 2,
    messages: "50",
    sizeBytes: expect.any(String),
  });
  expect(await topics.empty(orders)).toEqual({ deletedRecords: "50" });
  await groups.delete({ ...old, group: "read-10" });
  expect((await groups.list(old)).total).toBe(1);
  await topics.delete(orders);
  expect((await topics.list(old)).total).toBe(0);
}
