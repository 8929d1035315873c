import kafkajs from "kafkajs";
import { beforeAll, describe, expect, test } from "vitest";
import { withAdmin } from "@/e2e/support/clients/kafkajs";
import { KINDS, PATIENT, watchCluster } from "./lag-support";

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } = kafkajs;
const THREE_YEARS_MS = 3 * 365 * 86_400_000;
/** What one sample may be late by on a busy machine. */
const SLACK_SECONDS = 2;

const AUTHORIZER = {
  "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
  "allow.everyone.if.no.acl.found": "true",
};

describe.each(KINDS)("lag on %s", (kind) => {
  const kafka = watchCluster(kind, AUTHORIZER);
  beforeAll(() => kafka.armRules("marker, described-marker"));

  const endOf = async (topic) => (await kafka.admin.fetchTopicOffsets(topic))[0].high;
  const markerWritten = (topic, end) => expect.poll(() => endOf(topic), PATIENT).toBe(String(end));

  /** Writes, and gives a check that a group's time lag counts from this moment. */
  async function timedWrite(topic, count, fields) {
    const before = Date.now();
    await kafka.write(topic, count, fields);
    const after = Date.now();
    return ({ lagSeconds, lagSecondsBasis, sampledAt }) => {
      expect(lagSecondsBasis).toBe("sampled");
      expect(lagSeconds).toBeLessThan((sampledAt - before) / 1000 + SLACK_SECONDS);
      expect(lagSeconds).toBeGreaterThan((sampledAt - after) / 1000 - SLACK_SECONDS);
    };
  }

  test("a trailing marker is no lag, and the next record is dated from its own arrival", async () => {
    await kafka.createTopic("marked");
    await kafka.transact("marked", 3, (transaction) => transaction.commit());
    await markerWritten("marked", 4);
    const member = await kafka.join("marker", "marked");
    await member.commit(3);
    const caughtUp = { lag: "0", offsetLag: "1", lagSeconds: 0, status: "caught-up" };
    await kafka.expectGroup("marker", {
      ...caughtUp,
      partitions: [{ committed: "3", logEnd: "4", ...caughtUp }],
    });
    await kafka.commit("after-marker", "marked", 3);
    await kafka.samples(18);
    expect(await kafka.alertsOf("marker")).toEqual([]);

    await member.leave();
    const expectDatedFromWrite = await timedWrite("marked", 1);
    expectDatedFromWrite(await kafka.expectGroup("after-marker", { offsetLag: "2", status: "stopped" }));
  });

  test("aborted records are no lag", async () => {
    await kafka.createTopic("rolled-back");
    await kafka.transact("rolled-back", 2, (transaction) => transaction.abort());
    await markerWritten("rolled-back", 3);
    await kafka.commit("aborted", "rolled-back", 0);
    await kafka.expectGroup("aborted", { lag: "0", offsetLag: "3", status: "caught-up" });

    await kafka.transact("rolled-back", 500, (transaction) => transaction.abort());
    await kafka.expectGroup("aborted", { lag: "0", offsetLag: "504", status: "caught-up" });
  });

  test("a partition with no commit is in no sum", async () => {
    await kafka.createTopic("half-read", 2);
    await kafka.write("half-read", 7);
    await kafka.write("half-read", 1_000, { partition: 1 });
    await kafka.commit("half", "half-read", 2);
    const untouched = {
      committed: null,
      logEnd: "1000",
      lag: null,
      offsetLag: null,
      reason: { code: "no-commit" },
    };
    await kafka.expectGroup("half", {
      lag: "5",
      offsetLag: "5",
      status: "stopped",
      partitions: [{ lag: "5" }, untouched],
    });
    expect(await kafka.api.topics.get({ cluster: kafka.cluster, topic: "half-read" })).toMatchObject({
      lag: "5",
      consumers: [{ group: "half", lag: "5" }],
    });
  });

  test("records deleted before they were read are lost, not lag", async () => {
    await kafka.createTopic("trimmed");
    await kafka.write("trimmed", 100);
    await kafka.commit("late", "trimmed", 10);
    await withAdmin(kafka, async (admin) => {
      await admin.fetchTopicOffsets("trimmed");
      await admin.deleteTopicRecords({ topic: "trimmed", partitions: [{ partition: 0, offset: "90" }] });
    });
    const reason = { code: "lost", records: "80" };
    await kafka.expectGroup("late", { lag: "10", offsetLag: "90", status: "losing-data", reason });
    await expect.poll(() => kafka.alertsOf("late"), PATIENT).toMatchObject([{ type: "data-loss" }]);
  });

  test("one record on an idle topic has waited seconds, and raises nothing", async () => {
    await kafka.createTopic("quiet");
    await kafka.write("quiet", 1);
    const member = await kafka.join("prompt", "quiet");
    await member.commit(1);
    await kafka.samples(18);
    const expectDatedFromWrite = await timedWrite("quiet", 1);
    expectDatedFromWrite(await kafka.expectGroup("prompt", { lag: "1", status: "keeping-up" }));
    await member.commit(2);
    await kafka.expectGroup("prompt", { lag: "0", lagSeconds: 0, status: "caught-up" });
    expect(await kafka.alertsOf("prompt")).toEqual([]);
    await member.leave();
  });

  test("a backfill's time lag counts from now", async () => {
    await kafka.createTopic("backfilled", 1, { "retention.ms": "-1" });
    await kafka.commit("backfill", "backfilled", 0);
    await kafka.expectGroup("backfill", { status: "caught-up" });
    const expectDatedFromWrite = await timedWrite("backfilled", 50, {
      timestamp: String(Date.now() - THREE_YEARS_MS),
    });
    await kafka.samples(6);
    expectDatedFromWrite(await kafka.expectGroup("backfill", { lag: "50", lagIsUpperBound: false }));
    expect(await kafka.alertsOf("backfill")).toEqual([]);
  });

  test("a commit beyond the log is named, exactly, and raises an alert", async () => {
    await kafka.createTopic("short");
    await kafka.write("short", 2);
    await kafka.commit("ahead", "short", 5000);
    await kafka.expectGroup("ahead", { offsetLag: "-4998", lag: "0", status: "ahead-of-log" });
    await expect.poll(() => kafka.alertsOf("ahead"), PATIENT).toMatchObject([{ type: "status" }]);
    await kafka.commit("far-ahead", "short", 9007199254740997n);
    const partitions = [{ committed: "9007199254740997" }];
    await kafka.expectGroup("far-ahead", { offsetLag: "-9007199254740995", partitions });
  });

  test("with only Describe rights, figures and alerts come from offsets, and say so", async () => {
    await kafka.createTopic("private");
    await kafka.transact("private", 30, (transaction) => transaction.commit());
    await markerWritten("private", 31);
    await Promise.all([
      kafka.commit("described", "private", 10),
      kafka.commit("described-marker", "private", 30),
    ]);
    const describeOnly = {
      resourceType: AclResourceTypes.TOPIC,
      resourceName: "private",
      resourcePatternType: ResourcePatternTypes.LITERAL,
      principal: "User:ANONYMOUS",
      host: "*",
      operation: AclOperationTypes.DESCRIBE,
      permissionType: AclPermissionTypes.ALLOW,
    };
    await kafka.admin.createAcls({ acl: [describeOnly] });
    const refusal = () =>
      kafka.admin.describeConfigs({ resources: [{ type: 2, name: "private" }] }).catch(({ type }) => type);
    await expect.poll(refusal, PATIENT).toBe("TOPIC_AUTHORIZATION_FAILED");
    // Osprey must forget what it read while it still could.
    await kafka.osprey.kill("SIGTERM");
    await kafka.osprey.start();

    await kafka.api.alertRules.create({
      name: "Stopped",
      type: "status",
      statuses: ["stopped"],
      names: "described*",
      durationSeconds: 0,
    });
    const fromOffsets = { offsetsOnly: true, lagIsUpperBound: true };
    await kafka.expectGroup("described", { ...fromOffsets, lag: "21", status: "stopped" });
    await kafka.expectGroup("described-marker", {
      ...fromOffsets,
      lag: "1",
      reason: { code: "maybe-markers" },
    });
    await expect.poll(() => kafka.alertsOf("described"), PATIENT).toHaveLength(1);
    expect(await kafka.alertsOf("described-marker")).toEqual([]);
    const edit = { cluster: kafka.cluster, topic: "private", set: { "retention.ms": "1d" } };
    await expect(kafka.api.topics.updateConfigs(edit)).rejects.toMatchObject({ code: "KAFKA_DENIED" });
  });

  test("a stall, a rewind and an open transaction are each named", async () => {
    await kafka.createTopic("worked");
    await kafka.write("worked", 100);
    const member = await kafka.join("worker", "worked");
    await member.commit(60);
    await kafka.expectGroup("worker", {
      lag: "40",
      status: "stalled",
      members: [{ host: "127.0.0.1", lag: "40" }],
    });
    await member.commit(20);
    await kafka.expectGroup("worker", { status: "rewound", reason: { records: "40" } });
    await member.commit(100);
    await kafka.transact("worked", 5, async (transaction) => {
      const causes = [{ code: "open-transaction", topic: "worked", partition: 0, offset: "100" }];
      await kafka.expectGroup("worker", { lag: "5", status: "blocked", causes });
      await transaction.abort();
    });
    const statuses = new Set();
    const status = async () => (await kafka.expectGroup("worker", {})).status;
    await expect.poll(async () => statuses.add(await status()), PATIENT).toContain("caught-up");
    expect(statuses).not.toContain("stalled");
    await kafka.expectGroup("worker", { lag: "0", offsetLag: "6" });
    await member.leave();

    const series = () => kafka.api.history.series({ cluster: kafka.cluster, kind: "group", name: "worker" });
    await expect
      .poll(async () => (await series()).marks.map(({ type }) => type), PATIENT)
      .toContain("rebalance");
  });

  test("a topic that is deleted and made again shows no negative rate and no spike", async () => {
    const topic = "reborn";
    await kafka.createTopic(topic);
    await kafka.write(topic, 10);
    await kafka.samples(3);
    await kafka.admin.deleteTopics({ topics: [topic] });
    await expect.poll(() => kafka.admin.listTopics(), PATIENT).not.toContain(topic);
    await kafka.createTopic(topic);
    await kafka.write(topic, 2);
    await kafka.samples(3);
    const { metrics } = await kafka.api.history.series({
      cluster: kafka.cluster,
      kind: "topic",
      name: topic,
    });
    const rates = metrics.messagesIn.peak.filter((rate) => rate !== null);
    expect(Math.min(...rates)).toBe(0);
    // Ten records in the shortest spacing of two samples.
    expect(Math.max(...rates)).toBeLessThanOrEqual(10 / 0.25);
  });

  test("offsetLag is what kafka-consumer-groups prints", async () => {
    const groups = ["after-marker", "aborted", "half", "late", "ahead", "far-ahead", "worker"];
    const printed = await kafka.tool(
      "consumer-groups",
      "--describe",
      ...groups.flatMap((group) => ["--group", group]),
    );
    const theirs = printed
      .split("\n")
      .map((line) => line.split(/\s+/).slice(0, 6))
      .filter(([group]) => groups.includes(group));
    const ours = [];
    for (const group of groups) {
      for (const row of (await kafka.api.groups.get({ cluster: kafka.cluster, group })).partitions) {
        if (row.committed)
          ours.push([group, row.topic, `${row.partition}`, row.committed, row.logEnd, row.offsetLag]);
      }
    }
    expect(ours).toHaveLength(groups.length);
    expect(ours.sort()).toEqual(theirs.sort());

    const { url, token } = kafka.osprey;
    const metrics = await (
      await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })
    ).text();
    for (const [group, topic, partition, , , lag] of theirs) {
      const labels = `cluster="${kafka.cluster}",consumergroup="${group}",topic="${topic}",partition="${partition}"`;
      expect(metrics).toContain(`\nkafka_consumergroup_lag{${labels}} ${lag}\n`);
    }
  });
});
