import { afterAll, beforeAll, expect, vi } from "vitest";
import { startApacheKafka } from "@/e2e/support/apache-kafka";
import { connected, kafkajsClient, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";
import { kafkaTool } from "@/e2e/support/kafka-tools";
import { startOsprey } from "@/e2e/support/osprey";

export const KINDS = ["the embedded broker", "Apache Kafka"];
export const PATIENT = { timeout: 120_000, interval: 100 };

/** Runs the product on one kind of cluster for the tests of a suite. kafkajs does all that Osprey then observes. */
export function watchCluster(kind, settings = {}) {
  const watched = {};
  const stops = [];
  beforeAll(async () => {
    const all = { "group.initial.rebalance.delay.ms": "0", ...settings };
    const kafka = kind === "Apache Kafka" ? await startApacheKafka({ settings: all }) : undefined;
    if (kafka) stops.push(kafka.stop);
    const args = kafka
      ? ["--no-broker", "--cluster", `apache=${kafka.bootstrapServers}`]
      : Object.entries(all).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
    const osprey = await startOsprey({ args, pages: false });
    stops.push(osprey.stop);
    const { bootstrapServers } = kafka ?? osprey;
    const client = kafkajsClient({ bootstrapServers });
    // kafkajs fails for good once a topic that it has seen is deleted, so each call gets an admin of its own.
    const admin = new Proxy(
      {},
      { get: (_, call) => (input) => connected(client.admin(), (fresh) => fresh[call](input)) },
    );
    const parts = {
      osprey,
      api: osprey.api,
      cluster: kafka ? "apache" : "local",
      bootstrapServers,
      client,
      admin,
    };
    Object.assign(watched, parts, writing(parts), observing(parts));
  });
  afterAll(async () => {
    for (const stop of stops.reverse()) await stop();
  });
  return watched;
}

const records = (count, fields) =>
  Array.from({ length: count }, () => ({ value: "record", partition: 0, ...fields }));

function writing({ client, admin, bootstrapServers }) {
  return {
    tool: (tool, ...args) => kafkaTool(tool, ["--bootstrap-server", bootstrapServers, ...args]),
    write: (topic, count, fields) =>
      connected(client.producer({ ...PRODUCER_OPTIONS, idempotent: false }), (producer) =>
        producer.send({ topic, messages: records(count, fields) }),
      ),

    async createTopic(topic, numPartitions = 1, configs = {}) {
      const configEntries = Object.entries(configs).map(([name, value]) => ({ name, value }));
      await admin.createTopics({ topics: [{ topic, numPartitions, configEntries }], waitForLeaders: false });
      await vi.waitFor(
        async () => expect(await admin.fetchTopicOffsets(topic)).toHaveLength(numPartitions),
        PATIENT,
      );
    },

    /** `end` gets the open transaction. */
    transact: (topic, count, end) =>
      connected(
        client.producer({ ...PRODUCER_OPTIONS, transactionalId: topic, transactionTimeout: 600_000 }),
        async (writer) => {
          const transaction = await writer.transaction();
          await transaction.send({ topic, messages: records(count) });
          await end(transaction);
        },
      ),

    /** A member that reads nothing by itself, and commits on partition 0 what it is told to. */
    async join(groupId, topic) {
      const consumer = client.consumer({ groupId, maxWaitTimeInMs: 200, heartbeatInterval: 300 });
      await consumer.subscribe({ topic });
      const joined = new Promise((resolve) => consumer.on(consumer.events.GROUP_JOIN, resolve));
      await Promise.all([joined, consumer.run({ autoCommit: false, eachBatch: async () => {} })]);
      consumer.pause([{ topic }]);
      return {
        commit: (offset) => consumer.commitOffsets([{ topic, partition: 0, offset: String(offset) }]),
        leave: () => consumer.disconnect(),
      };
    },

    async commit(groupId, topic, offset) {
      const member = await this.join(groupId, topic);
      await member.commit(offset);
      await member.leave();
    },
  };
}

function observing({ api, cluster }) {
  return {
    /** Waits until the group looks as described, and gives it. */
    async expectGroup(group, expected) {
      let seen = {};
      await expect
        .poll(async () => (seen = await api.groups.get({ cluster, group })), PATIENT)
        .toMatchObject(expected);
      return seen;
    },

    /** Lets that many whole sample intervals pass. */
    async samples(count) {
      const sampledAt = async () => (await api.brokers.list({ cluster })).sampledAt;
      const until = Date.now() + count * 500;
      await expect.poll(sampledAt, PATIENT).toBeGreaterThan(until);
    },

    /** The alerts that have ever fired for a name. */
    async alertsOf(name) {
      const lists = await Promise.all(
        ["firing", "resolved"].map((state) => api.alerts.list({ state, pageSize: 1000 })),
      );
      return lists.flatMap(({ items }) => items).filter((alert) => alert.name === name);
    },

    /** The default rules without their waiting time, and for some groups a rule on any lag at all. */
    async armRules(lagNames) {
      const defaults = (await api.alertRules.list({})).items.filter(({ type }) => type !== "disk-use");
      for (const { id: _, ...rule } of defaults) await api.alertRules.create({ ...rule, durationSeconds: 0 });
      await api.alertRules.create({
        name: "Any lag",
        type: "lag",
        threshold: 0,
        names: lagNames,
        durationSeconds: 0,
      });
    },
  };
}
