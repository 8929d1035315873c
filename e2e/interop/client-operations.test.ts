import { describe, expect, test } from "vitest";
import { KINDS, PATIENT, watchCluster } from "./lag-support";

const DAY_MS = 86_400_000;
const TOPIC_RESOURCE = 2;
const TOPIC_OVERRIDE = 1;

describe.each(KINDS)("operations on %s", (kind) => {
  const kafka = watchCluster(kind, { "log.retention.hours": "48" });
  const topics = (operation, topic, more) =>
    kafka.api.topics[operation]({ cluster: kafka.cluster, topic, ...more });
  const refusalOf = (call) =>
    call.then(
      () => "accepted",
      ({ code }) => code,
    );

  async function overridesOf(name) {
    const { resources } = await kafka.admin.describeConfigs({ resources: [{ type: TOPIC_RESOURCE, name }] });
    const overrides = resources[0].configEntries.filter(
      ({ configSource }) => configSource === TOPIC_OVERRIDE,
    );
    return Object.fromEntries(overrides.map(({ configName, configValue }) => [configName, configValue]));
  }

  test("watching an empty cluster and opening what is not there creates nothing", async () => {
    const before = await kafka.admin.listTopics();
    const { api, cluster } = kafka;
    for (const [operation, more] of [
      ["get"],
      ["configs"],
      ["empty"],
      ["delete"],
      ["addPartitions", { total: 2 }],
    ]) {
      expect(await refusalOf(topics(operation, "ghost", more))).toBe("TOPIC_NOT_FOUND");
    }
    expect(await refusalOf(topics("configs", "no such/name"))).toBe("TOPIC_NOT_FOUND");
    expect(await refusalOf(api.groups.get({ cluster, group: "ghost" }))).toBe("GROUP_NOT_FOUND");
    expect(await refusalOf(api.groups.delete({ cluster, group: "ghost" }))).toBe("GROUP_NOT_FOUND");
    await kafka.samples(3);
    expect(await api.overview.get({ cluster })).toMatchObject({
      counts: { brokersUp: 1, topics: 0, groups: 0 },
      lag: "0",
    });
    expect(await kafka.admin.listTopics()).toEqual(before);
  });

  test("each change to a topic shows in the very next read", async () => {
    await topics("create", "life", {
      partitions: 2,
      configs: { "retention.ms": "7d", "retention.bytes": "1 GiB" },
    });
    expect(await topics("get", "life")).toMatchObject({
      partitionCount: 2,
      messages: "0",
      retentionMs: "604800000",
    });
    expect(await overridesOf("life")).toEqual({
      "retention.ms": "604800000",
      "retention.bytes": "1073741824",
    });
    expect(await refusalOf(topics("create", "life"))).toBe("TOPIC_EXISTS");
    expect(await refusalOf(topics("create", "wide", { replicationFactor: 3 }))).toBe("KAFKA_REFUSED");

    expect(await refusalOf(topics("addPartitions", "life", { total: 2 }))).toBe("PARTITIONS_NOT_MORE");
    await topics("addPartitions", "life", { total: 3 });
    expect((await topics("get", "life")).partitions).toHaveLength(3);

    await kafka.write("life", 30, { partition: 2 });
    expect(await topics("empty", "life")).toEqual({ deletedRecords: "30" });
    expect(await topics("get", "life")).toMatchObject({ messages: "0" });
    expect(await kafka.admin.fetchTopicOffsets("life")).toContainEqual({
      partition: 2,
      offset: "30",
      high: "30",
      low: "30",
    });

    await topics("delete", "life");
    expect(await refusalOf(topics("get", "life"))).toBe("TOPIC_NOT_FOUND");
    expect(await kafka.admin.listTopics()).not.toContain("life");
  });

  test("a config change writes only what differs, and all or nothing", async () => {
    await kafka.createTopic("tuned", 1, { "segment.ms": "600000" });
    await topics("updateConfigs", "tuned", { set: { "retention.ms": "3 days" } });
    const tuned = { "segment.ms": "600000", "retention.ms": String(3 * DAY_MS) };
    expect(await overridesOf("tuned")).toEqual(tuned);

    const { items } = await topics("configs", "tuned");
    const untouched = Object.fromEntries(
      items.flatMap(({ name, value }) => (value === null ? [] : [[name, value]])),
    );
    expect(await topics("updateConfigs", "tuned", { set: untouched })).toEqual({
      changes: [],
      dataLoss: null,
    });
    for (const wrong of [{ "segment.bytes": "1" }, { "retention.mss": "1" }, { "flush.ms": "soon" }]) {
      const edit = { set: { "retention.ms": "9d", ...wrong } };
      expect(await refusalOf(topics("updateConfigs", "tuned", edit))).toBe("INVALID_CONFIG");
    }
    expect(await refusalOf(topics("updateConfigs", "tuned", { "retention.ms": "1d" }))).toBe("INVALID_INPUT");
    expect(await overridesOf("tuned")).toEqual(tuned);

    const brokersDefault = String(2 * DAY_MS);
    const { changes } = await topics("updateConfigs", "tuned", { remove: ["retention.ms", "flush.ms"] });
    expect(changes).toEqual([
      { name: "retention.ms", action: "remove", before: tuned["retention.ms"], after: brokersDefault },
    ]);
    expect(await overridesOf("tuned")).toEqual({ "segment.ms": "600000" });
    const after = (await topics("configs", "tuned")).items.find(({ name }) => name === "retention.ms");
    expect(after.value).toBe(brokersDefault);
  });

  test("a preview tells how much would be deleted, and who has not read it", async () => {
    await kafka.createTopic("aging", 1, { "retention.ms": "-1" });
    await kafka.write("aging", 30, { timestamp: String(Date.now() - 5 * DAY_MS) });
    await kafka.write("aging", 70);
    await Promise.all([kafka.commit("behind", "aging", 10), kafka.commit("past", "aging", 50)]);
    const lossOf = async (edit) => (await topics("previewConfigs", "aging", edit)).dataLoss;

    const old = { cause: "retention-time", records: "30", incomplete: false, unreadBy: ["behind"] };
    expect(await lossOf({ set: { "retention.ms": "1d" } })).toMatchObject(old);
    expect(await lossOf({ remove: ["retention.ms"] })).toMatchObject(old);
    expect(await lossOf({ set: { "retention.ms": "6d" } })).toBeNull();
    const { sizeBytes } = await topics("get", "aging");
    const all = { records: "100", bytes: sizeBytes, unreadBy: ["behind", "past"] };
    expect(await lossOf({ set: { "retention.bytes": "0" } })).toMatchObject({
      cause: "retention-size",
      ...all,
    });
    expect(await lossOf({ set: { "cleanup.policy": "compact" } })).toMatchObject({
      cause: "compaction",
      ...all,
    });
    expect(await overridesOf("aging")).toEqual({ "retention.ms": "-1" });
  });

  test("a compacted topic's count is an upper bound, and Kafka's own topics are hidden and kept", async () => {
    await kafka.createTopic("keyed", 1, { "cleanup.policy": "compact" });
    for (let key = 0; key < 10; key++) await kafka.write("keyed", 100, { key: `key-${key}` });
    await expect
      .poll(() => topics("get", "keyed"), PATIENT)
      .toMatchObject({ messages: "1000", messagesIsUpperBound: true });
    expect((await topics("get", "aging")).messagesIsUpperBound).toBe(false);
    expect(await refusalOf(topics("empty", "keyed"))).toBe("TOPIC_COMPACTED");

    const { cluster } = kafka;
    expect((await kafka.api.topics.list({ cluster, search: "__consumer" })).items).toEqual([]);
    expect((await kafka.api.topics.list({ cluster, search: "__consumer", internal: true })).total).toBe(1);
    expect(await refusalOf(topics("delete", "__consumer_offsets"))).toBe("TOPIC_INTERNAL");
  });

  test("groups with odd names and topics that differ by case stay apart", async () => {
    const { api, cluster } = kafka;
    await topics("create", "Orders", { partitions: 1 });
    await topics("create", "orders", { partitions: 2 });
    await kafka.write("Orders", 10);
    const names = ["a/b", "a#b", "a%2Fb", "订单 组"];
    await Promise.all(names.map((name, index) => kafka.commit(name, "Orders", index)));
    for (const [index, name] of names.entries())
      await kafka.expectGroup(name, { name, lag: String(10 - index) });
    expect(await topics("get", "orders")).toMatchObject({ partitionCount: 2, consumers: [] });
    expect((await topics("get", "Orders")).consumers.map(({ group }) => group)).toEqual(names);

    const member = await kafka.join("a/b", "Orders");
    await expect(api.groups.delete({ cluster, group: "a/b" })).rejects.toThrow(
      "a/b has members on 127.0.0.1",
    );
    await member.leave();
    for (const [index, group] of names.entries()) {
      await api.groups.delete({ cluster, group });
      expect((await topics("get", "Orders")).consumers.map(({ group }) => group)).toEqual(
        names.slice(index + 1),
      );
    }
    expect((await kafka.admin.listGroups()).groups.map(({ groupId }) => groupId).sort()).toEqual([
      "behind",
      "past",
    ]);
  });

  test("a broker's sizes are those that kafka-log-dirs prints", async () => {
    const { api, cluster } = kafka;
    const [{ id: broker, port }] = (await api.brokers.list({ cluster })).items;
    expect(kafka.bootstrapServers).toBe(`127.0.0.1:${port}`);
    const printed = await kafka.tool("log-dirs", "--describe", "--topic-list", "keyed");
    const [{ size }] = JSON.parse(printed.split("\n").at(-1)).brokers[0].logDirs[0].partitions;
    const { largestTopics } = await api.brokers.get({ cluster, broker });
    expect(largestTopics).toContainEqual({ topic: "keyed", replicas: 1, sizeBytes: String(size) });
    const { items } = await api.brokers.configs({ cluster, broker });
    expect(items.find(({ name }) => name === "log.retention.hours")).toMatchObject({
      value: "48",
      source: "static",
    });
  });

  test.runIf(kind === "Apache Kafka")("the demo never runs here", async () => {
    const { api, cluster } = kafka;
    expect((await api.demo.get({ cluster })).state).toBe("unavailable");
    for (const action of ["start", "remove"])
      expect(await refusalOf(api.demo[action]({ cluster }))).toBe("DEMO_UNAVAILABLE");
  });
});
