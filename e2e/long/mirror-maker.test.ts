import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startApacheKafka } from "@/e2e/support/apache-kafka";
import { startBackground } from "@/e2e/support/background";
import { kcat } from "@/e2e/support/clients";
import {
  committedTotal,
  connected,
  kafkajsClient,
  PRODUCER_OPTIONS,
  withAdmin,
} from "@/e2e/support/clients/kafkajs";
import { mavenJars, QUICK_JVM_FLAGS } from "@/e2e/support/java";
import { QUIET_LOGGING } from "@/e2e/support/kafka-tools";
import { startOsprey } from "@/e2e/support/osprey";
import { temporaryFolder } from "@/lib/db/testing/test-database";

const MIRROR_MAKER = [
  "org.apache.kafka:connect-mirror:3.9.1",
  "org.apache.kafka:connect-runtime:3.9.1",
  "org.slf4j:slf4j-simple:1.7.36",
];
const PATIENT = { timeout: 300_000, interval: 2000 };
const TOPICS = ["orders", "payments", "customers"];
const cluster = "local";

/** With the manual's settings, for a Kafka of one broker. */
async function startMirrorMaker(osprey, kafka) {
  const file = join(await temporaryFolder(), "mm2.properties");
  const example = await readFile(new URL("../../deploy/mm2.properties", import.meta.url), "utf8");
  await writeFile(
    file,
    example
      .replace("127.0.0.1:9092", osprey.bootstrapServers)
      .replace("kafka-1:9092", kafka.bootstrapServers)
      .replaceAll("factor = 3", "factor = 1"),
  );
  const jars = join(await mavenJars("mirror-maker", MIRROR_MAKER), "*");
  const program = ["org.apache.kafka.connect.mirror.MirrorMaker", file];
  return startBackground("java", [...QUICK_JVM_FLAGS, "-cp", jars, QUIET_LOGGING, ...program]);
}

const messages = (word, count) =>
  Array.from({ length: count }, (_, id) => ({ key: `key-${id}`, value: `${word} ${id}`, headers: { word } }));

const recordsOf = (side, topic) =>
  kcat(side, ["-C", "-e", "-Z", "-t", topic, "-f", "%p %T %k %h %s\\n"]).then(
    (lines) => lines.toSorted((a, b) => a[0] - b[0]),
    () => [],
  );

test("MirrorMaker 2 moves topics, their settings and groups to Apache Kafka", async () => {
  const [osprey, kafka] = await Promise.all([startOsprey({ pages: false }), startApacheKafka()]);
  onTestFinished(osprey.stop);
  onTestFinished(kafka.stop);
  const { api } = osprey;
  await api.topics.create({ cluster, topic: "orders", partitions: 3, configs: { "retention.ms": "-1" } });
  await api.topics.create({ cluster, topic: "payments" });
  await api.topics.create({ cluster, topic: "customers", configs: { "cleanup.policy": "compact" } });
  const client = kafkajsClient(osprey);
  const send = (topic, messages) =>
    connected(client.producer(PRODUCER_OPTIONS), (producer) => producer.send({ topic, messages }));
  await send("orders", messages("early", 300));
  await send("customers", [...messages("name", 5), { key: "key-0", value: null }]);
  // Markers and aborted records make the offsets differ between the two clusters.
  await connected(client.producer({ ...PRODUCER_OPTIONS, transactionalId: "payer" }), async (producer) => {
    for (const end of ["commit", "abort", "commit"]) {
      const transaction = await producer.transaction();
      await transaction.send({ topic: "payments", messages: messages(end, 50) });
      await transaction[end]();
    }
  });
  const commit = (groupId, topic, offset) =>
    withAdmin(osprey, async (admin) => {
      const ends = await admin.fetchTopicOffsets(topic);
      const partitions = ends.map((end) => ({ partition: end.partition, offset: offset ?? end.high }));
      await admin.setOffsets({ groupId, topic, partitions });
    });
  await commit("shipping", "orders");
  await commit("billing", "payments");
  // Past 50 committed records, 50 aborted ones, two markers and 20 more.
  await commit("behind", "payments", "122");
  const topicsBefore = await withAdmin(osprey, (admin) => admin.listTopics());

  const mirror = await startMirrorMaker(osprey, kafka);
  onTestFinished(({ task }) => {
    if (task.result.state === "fail") console.log(mirror.output().slice(-8000));
    return mirror.kill();
  });
  await expect.poll(() => withAdmin(kafka, (admin) => admin.listTopics()), PATIENT).toContain("orders");
  await send("orders", messages("late", 30));
  await commit("shipping", "orders");

  await expect.poll(() => committedTotal(kafka, "shipping", "orders"), PATIENT).toBe(330);
  await expect.poll(() => committedTotal(kafka, "billing", "payments"), PATIENT).toBe(100);
  await expect.poll(() => committedTotal(kafka, "behind", "payments"), PATIENT).toBeGreaterThan(0);
  expect(await committedTotal(kafka, "behind", "payments")).toBeLessThanOrEqual(70);
  const originals = await Promise.all(TOPICS.map((topic) => recordsOf(osprey, topic)));
  expect(originals.map(({ length }) => length)).toEqual([330, 100, 6]);
  await expect
    .poll(() => Promise.all(TOPICS.map((topic) => recordsOf(kafka, topic))), PATIENT)
    .toEqual(originals);

  await api.connections.create({ cluster: "kafka", settings: { bootstrapServers: kafka.bootstrapServers } });
  const described = await kafka.tool("topics", "--describe");
  expect(described).toMatch(/Topic: orders\b.*PartitionCount: 3.*retention\.ms=-1/);
  expect(described).toMatch(/Topic: customers\b.*cleanup\.policy=compact/);
  await expect
    .poll(() => api.groups.get({ cluster: "kafka", group: "shipping" }), PATIENT)
    .toMatchObject({ lag: "0" });
  expect(await withAdmin(osprey, (admin) => admin.listTopics())).toEqual(topicsBefore);
});
