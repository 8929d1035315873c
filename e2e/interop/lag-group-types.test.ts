import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startBackground } from "@/e2e/support/background";
import { accessEnvironment, javaProperties } from "@/e2e/support/clients/job";
import { javaProgram, pythonProgram } from "@/e2e/support/clients/programs";
import { QUICK_JVM_FLAGS } from "@/e2e/support/java";
import { kafkaJvmArgs } from "@/e2e/support/kafka-tools";
import { freePort } from "@/e2e/support/network";
import { KINDS, PATIENT, watchCluster } from "./lag-support";

const QUICK_HEARTBEATS = {
  "group.consumer.heartbeat.interval.ms": "500",
  "group.consumer.min.heartbeat.interval.ms": "500",
};

async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), "osprey-group-types-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

const kafkaClass = async (...args) => ["java", [...QUICK_JVM_FLAGS, ...(await kafkaJvmArgs()), ...args]];
const partitionsOf = ({ assignment }, topic) => assignment.find((each) => each.topic === topic)?.partitions;

describe.each(KINDS)("group types on %s", (kind) => {
  const kafka = watchCluster(kind, QUICK_HEARTBEATS);
  const onlyApache = test.runIf(kind === "Apache Kafka");

  function run([command, args], settings) {
    const program = startBackground(command, args, accessEnvironment(kafka, settings));
    onTestFinished(() => program.kill());
    return program;
  }

  async function runWordCount(application, settings) {
    const common = {
      "application.id": application,
      "commit.interval.ms": "200",
      "state.dir": await temporaryFolder(),
    };
    return run(await javaProgram("DslWordCount"), { ...common, "num.stream.threads": "2", ...settings });
  }

  const wordCountOf = (application) => ({
    state: "Stable",
    memberCount: 2,
    isStreamsApplication: true,
    lag: "0",
    topics: [
      { topic: `${application}-counts-repartition`, role: "repartition" },
      { topic: "sentences", role: "input", offsetLag: "0" },
    ],
    streamsTopics: [
      { topic: `${application}-counts-changelog`, role: "changelog" },
      { topic: `${application}-counts-repartition`, role: "repartition" },
    ],
  });

  test("two members on the KIP-848 protocol are stable, with their assignments", async () => {
    await kafka.createTopic("modern", 4);
    for (const id of ["one", "two"]) {
      const settings = { "group.id": "kip-848", "group.protocol": "consumer", "client.id": id };
      run(await pythonProgram("member.py", "modern"), settings);
    }
    const two = { assignment: [{ topic: "modern", partitions: [expect.any(Number), expect.any(Number)] }] };
    const { members } = await kafka.expectGroup("kip-848", {
      type: "consumer",
      state: "Stable",
      members: [two, two],
    });
    expect(members.map(({ clientId }) => clientId).sort()).toEqual(["one", "two"]);
    expect(members.flatMap((member) => partitionsOf(member, "modern")).sort()).toEqual([0, 1, 2, 3]);
  });

  test("a group that only commits has lag and no members", async () => {
    await kafka.createTopic("assigned");
    await kafka.write("assigned", 20);
    await kafka.tool(
      "consumer-groups",
      ..."--reset-offsets --execute --group solo --topic assigned --to-offset 5".split(" "),
    );
    await kafka.expectGroup("solo", {
      type: "simple",
      state: "Empty",
      members: [],
      lag: "15",
      status: "stopped",
    });
  });

  test("a Streams application shows as one unit with its own topics", async () => {
    await kafka.createTopic("sentences", 2);
    await kafka.createTopic("dsl-counts");
    await kafka.write("sentences", 10, { key: "ada", value: "the osprey dives" });
    await runWordCount("classic-app");
    await kafka.expectGroup("classic-app", {
      type: "classic",
      assignor: "stream",
      ...wordCountOf("classic-app"),
    });
    const changelog = await kafka.api.topics.get({
      cluster: kafka.cluster,
      topic: "classic-app-counts-changelog",
    });
    expect(changelog.streamsApplication).toBe("classic-app");
  });

  onlyApache("two members on the streams protocol are stable, with their assignments", async () => {
    await runWordCount("modern-app", { "group.protocol": "streams" });
    const working = { assignment: expect.arrayContaining([expect.anything()]) };
    const expected = { type: "streams", ...wordCountOf("modern-app"), members: [working, working] };
    const { members } = await kafka.expectGroup("modern-app", expected);
    expect(members.flatMap((member) => partitionsOf(member, "sentences") ?? []).sort()).toEqual([0, 1]);
  });

  onlyApache("a share group has its members and what is left to deliver", async () => {
    await kafka.createTopic("queue");
    const args = ["--bootstrap-server", kafka.bootstrapServers, "--topic", "queue", "--group", "sharers"];
    const consumer = run(await kafkaClass("org.apache.kafka.tools.consumer.ConsoleShareConsumer", ...args));
    const members = [{ assignment: [{ topic: "queue", partitions: [0] }] }];
    await kafka.expectGroup("sharers", { type: "share", state: "Stable", members });
    // It starts at the end of the log, and has no start offset until it has been given a record.
    await expect.poll(() => kafka.write("queue", 1).then(consumer.output), PATIENT).toContain("record");
    await kafka.expectGroup("sharers", { lag: "0", status: "caught-up" });
    await consumer.kill("SIGTERM");
    await kafka.write("queue", 12);
    await kafka.expectGroup("sharers", { state: "Empty", lag: "12", status: "stopped" });
  });

  test("a Connect cluster has its workers and no lag", async () => {
    const file = join(await temporaryFolder(), "worker.properties");
    const converter = "org.apache.kafka.connect.storage.StringConverter";
    const storage = ["config", "offset", "status"].flatMap((store) => [
      [`${store}.storage.topic`, `connect-${store}`],
      [`${store}.storage.replication.factor`, "1"],
    ]);
    const settings = {
      "group.id": "workers",
      listeners: `http://127.0.0.1:${await freePort()}`,
      "key.converter": converter,
      "value.converter": converter,
      "plugin.discovery": "service_load",
      ...Object.fromEntries(storage),
    };
    await writeFile(file, javaProperties(kafka, settings));
    run(await kafkaClass("org.apache.kafka.connect.cli.ConnectDistributed", file));
    const expected = {
      type: "connect",
      state: "Stable",
      members: [{ assignment: [] }],
      lag: null,
      causes: [],
    };
    await kafka.expectGroup("workers", { ...expected, reason: { code: "no-commit" } });
  });
});
