// Has a release write a fixture: tsx e2e/interop/formats/write-fixture.ts RELEASE/bin/osprey.js e2e/fixtures/format-N
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import kafkajs from "kafkajs";
import { connected, kafkajsClient, PRODUCER_OPTIONS, withAdmin } from "@/e2e/support/clients/kafkajs";
import { kafkaTool } from "@/e2e/support/kafka-tools";
import { startMariaDb } from "@/e2e/support/mariadb";
import { type Osprey, signIn, startOsprey } from "@/e2e/support/osprey";
import { poll } from "@/e2e/support/poll";
import { brokerContents, databaseContents, FIXTURE_FLAGS, GROUPS } from "./contents";

const [bin, folder] = process.argv.slice(2) as [string, string];
const dataDir = join(folder, "data");
const cluster = "local";
const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, CompressionTypes, ResourcePatternTypes } =
  kafkajs;

const messages = (word: string, count: number) =>
  Array.from({ length: count }, (_, id) => ({
    key: `key-${id % 3}`,
    value: JSON.stringify({ id, word }),
    headers: { origin: "商店" },
  }));

async function fillBroker(osprey: Osprey) {
  const { api, bootstrapServers } = osprey;
  await api.topics.create({ cluster, topic: "orders", partitions: 2, configs: { "retention.ms": "-1" } });
  await api.topics.create({ cluster, topic: "customers", configs: { "cleanup.policy": "compact" } });
  for (const topic of ["Orders", "payments", "deleted"]) await api.topics.create({ cluster, topic });
  await api.topics.delete({ cluster, topic: "deleted" });

  const client = kafkajsClient(osprey);
  await connected(client.producer(PRODUCER_OPTIONS), async (producer) => {
    for (const compression of [CompressionTypes.None, CompressionTypes.GZIP, CompressionTypes.ZSTD])
      await producer.send({ topic: "orders", messages: messages("order", 4), compression });
    await producer.send({ topic: "Orders", messages: messages("capital", 4) });
    await producer.send({
      topic: "customers",
      messages: [...messages("name", 3), { key: "key-0", value: null }],
    });
  });
  await connected(client.producer({ ...PRODUCER_OPTIONS, transactionalId: "payer" }), async (producer) => {
    for (const end of ["commit", "abort", "commit"] as const) {
      const transaction = await producer.transaction();
      await transaction.send({ topic: "payments", messages: messages(end, 2) });
      await transaction[end]();
    }
  });
  await withAdmin(osprey, async (admin) => {
    // kafkajs can delete only from a topic that it has looked up.
    await admin.fetchTopicOffsets("Orders");
    await admin.deleteTopicRecords({ topic: "Orders", partitions: [{ partition: 0, offset: "1" }] });
    for (const groupId of GROUPS)
      await admin.setOffsets({ groupId, topic: "payments", partitions: [{ partition: 0, offset: "1" }] });
    const rule = {
      resourceType: AclResourceTypes.TOPIC,
      resourceName: "pay",
      resourcePatternType: ResourcePatternTypes.PREFIXED,
      operation: AclOperationTypes.READ,
      permissionType: AclPermissionTypes.ALLOW,
    };
    await admin.createAcls({ acl: [{ ...rule, principal: "User:billing", host: "*" }] });
  });
  for (const config of ["SCRAM-SHA-512=[password=a-test-password]", "producer_byte_rate=1000000"]) {
    const change = ["--alter", "--entity-type", "users", "--entity-name", "billing", "--add-config", config];
    await kafkaTool("configs", ["--bootstrap-server", bootstrapServers, ...change]);
  }
}

async function fillDatabase(osprey: Osprey) {
  const { api, url, password } = osprey;
  const from = Date.now();
  const login = { mechanism: "PLAIN", username: "osprey", password: "a-test-password" } as const;
  await api.connections.create({ cluster: "saved", settings: { bootstrapServers: "127.0.0.1:1", ...login } });
  const settings = { type: "webhook", url: "http://127.0.0.1:1/hook", secret: "a-test-secret" } as const;
  await api.alertChannels.create({ name: "On call", settings });
  await api.alertRules.create({ name: "Behind", type: "lag", threshold: 1, durationSeconds: 0 });
  await api.silences.create({
    clusters: cluster,
    names: "billing",
    durationSeconds: 86_400,
    comment: "已知",
  });
  await poll(
    () => api.history.series({ cluster, from }),
    ({ metrics }) => (metrics.lag?.mean.filter(Boolean).length ?? 0) >= 8,
    100,
  );
  const span = { from, to: Date.now() - 2000 };
  const cookie = (await signIn(url, password)).headers.get("set-cookie");
  return {
    span,
    session: /=([^;]+)/.exec(cookie ?? "")?.[1],
    tokens: { admin: osprey.token, viewer: await osprey.createToken("viewer") },
    contents: await databaseContents(osprey, span),
  };
}

async function during<Result>(env: Record<string, string>, work: (osprey: Osprey) => Promise<Result>) {
  const osprey = await startOsprey({ bin, dataDir, env, args: FIXTURE_FLAGS, pages: false });
  return work(osprey).finally(osprey.stop);
}

await rm(folder, { recursive: true, force: true });
await mkdir(dataDir, { recursive: true });
const first = await during({}, async (osprey) => {
  await fillBroker(osprey);
  return { sqlite: await fillDatabase(osprey), broker: await brokerContents(osprey) };
});
const server = await startMariaDb();
const url = await server.newDatabase();
const mariadb = await during({ DATABASE_URL: url }, fillDatabase);
await writeFile(join(folder, "mariadb.sql"), `${await server.dump(url)}\n`);
await server.stop();
const written = { writtenAt: Date.now(), ...first, mariadb };
await writeFile(join(folder, "written.json"), `${JSON.stringify(written, null, 2)}\n`);
