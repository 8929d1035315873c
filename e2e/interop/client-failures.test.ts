import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { expect, onTestFinished, test } from "vitest";
import { startApacheKafka } from "@/e2e/support/apache-kafka";
import { startBrokerUnderTest } from "@/e2e/support/broker-under-test";
import { withAdmin } from "@/e2e/support/clients/kafkajs";
import { startOsprey } from "@/e2e/support/osprey";
import { Monitor } from "@/lib/monitor/monitor";
import { PATIENT } from "./lag-support";

test("100 samples of 1,500 topics open no further connection", async () => {
  const broker = await startBrokerUnderTest();
  onTestFinished(broker.stop);
  const topics = Array.from({ length: 1_500 }, (_, index) => ({ topic: `topic-${index}` }));
  await withAdmin(broker, (admin) => admin.createTopics({ topics, timeout: 60_000 }));

  let opened = 0;
  const count = () => opened++;
  subscribe("net.client.socket", count);
  onTestFinished(() => void unsubscribe("net.client.socket", count));
  const { bootstrapServers } = broker;
  const monitor = new Monitor({
    name: "many",
    bootstrapServers,
    embedded: false,
    sampleIntervalMs: 500,
    log: console,
  });
  onTestFinished(() => monitor.stop());
  await monitor.firstAttempt;
  expect(opened).toBe(3);

  const snapshots = new Set();
  while (snapshots.size < 100) await monitor.showChange((snapshot) => snapshots.add(snapshot));
  expect([...monitor.snapshot.topics.values()].filter(({ internal }) => !internal)).toHaveLength(1_500);
  expect(opened).toBe(3);
});

test("a broker that hangs, a dead one and a dead cluster each leave pages that say what is missing", async () => {
  // The hung broker must stay listed for longer than Osprey's time-out.
  const kafka = await startApacheKafka({ nodes: 3, settings: { "broker.session.timeout.ms": "20000" } });
  onTestFinished(kafka.stop);
  const spread = [0, 1, 2].map((partition) => ({ partition, replicas: [partition] }));
  const mirrored = [{ partition: 0, replicas: [2, 0] }];
  const topics = [
    { topic: "spread", replicaAssignment: spread },
    { topic: "mirrored", replicaAssignment: mirrored },
  ];
  await withAdmin(kafka, (admin) => admin.createTopics({ topics, waitForLeaders: false }));
  const args = ["--no-broker", "--cluster", `three=${kafka.bootstrapServers}`];
  const osprey = await startOsprey({ args, pages: false });
  onTestFinished(osprey.stop);
  const { api } = osprey;
  const three = { cluster: "three" };
  const attention = async () => (await api.overview.get(three)).attention;
  const spreadTopic = () => api.topics.get({ ...three, topic: "spread" });
  await expect.poll(spreadTopic, PATIENT).toMatchObject({ messages: "0" });

  process.kill(kafka.nodes[2].pid(), "SIGSTOP");
  await expect.poll(attention, PATIENT).toMatchObject([{ code: "broker-unreachable", broker: 2 }]);
  const partitions = [{ logEnd: "0" }, { logEnd: "0" }, { logEnd: null }];
  await expect.poll(spreadTopic, PATIENT).toMatchObject({ messages: null, stale: false, partitions });

  await kafka.nodes[2].kill();
  await expect.poll(attention, PATIENT).toMatchObject([
    { code: "broker-down", broker: 2 },
    { code: "offline-partitions", topic: "spread", partitions: 1 },
    { code: "under-replicated", topic: "mirrored" },
  ]);
  expect((await api.brokers.list(three)).items[2]).toMatchObject({
    state: "down",
    port: kafka.nodes[2].port,
    replicas: 2,
  });
  await api.topics.updateConfigs({ ...three, topic: "mirrored", set: { "retention.ms": "1d" } });
  const marks = async () => (await api.history.series({ ...three, kind: "topic", name: "mirrored" })).marks;
  await expect
    .poll(marks, PATIENT)
    .toMatchObject([{ type: "leader-change", detail: "#0: 2 → 0" }, { type: "config-edit" }]);

  await kafka.kill();
  await expect
    .poll(attention, PATIENT)
    .toMatchObject([{ code: "cluster-unreachable", problem: { code: "refused" } }]);
  expect(await api.topics.list(three)).toMatchObject({ total: 2, stale: true });
  await expect(api.topics.configs({ ...three, topic: "spread" })).rejects.toMatchObject({
    code: "CLUSTER_UNREACHABLE",
  });
  const metrics = await (
    await fetch(`${osprey.url}/metrics`, { headers: { authorization: `Bearer ${osprey.token}` } })
  ).text();
  expect(metrics).toContain('osprey_cluster_up{cluster="three"} 0');
  expect(metrics).not.toMatch(/^kafka_/m);
});
