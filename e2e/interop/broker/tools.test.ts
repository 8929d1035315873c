import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBrokerUnderTest } from "@/e2e/support/broker-under-test";
import { CLIENTS, readTopic } from "@/e2e/support/clients";
import { sampleLines } from "@/e2e/support/clients/job";
import {
  committedTotal,
  connected,
  createTopics,
  kafkajsClient,
  PRODUCER_OPTIONS,
  withAdmin,
} from "@/e2e/support/clients/kafkajs";
import { kafkaTool } from "@/e2e/support/kafka-tools";
import { segmentFiles } from "@/e2e/support/segments";

const HOUR_MS = 3_600_000;
const hoursAgo = (
  (now) => (hours) =>
    now - hours * HOUR_MS
)(Date.now());

let broker;
let nodeId;
beforeAll(async () => {
  broker = await startBrokerUnderTest({
    settings: {
      "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
      "super.users": "User:ANONYMOUS",
    },
  });
  [{ nodeId }] = (await withAdmin(broker, (admin) => admin.describeCluster())).brokers;

  // Offset n was written 10 - n hours ago.
  const messages = Array.from({ length: 10 }, (_, offset) => ({
    value: `hour ${offset}`,
    timestamp: `${hoursAgo(10 - offset)}`,
  }));
  await createTopics(broker, 1, "hourly");
  await connected(kafkajsClient(broker).producer(PRODUCER_OPTIONS), (producer) =>
    producer.send({ topic: "hourly", messages }),
  );
});
afterAll(() => broker?.stop());

/** The cells of the printed line that starts with `first`. */
const row = (printed, first) =>
  printed
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .find((cells) => cells[0] === first);

async function scratchFile(name, text) {
  const file = join(broker.dataDir, name);
  await writeFile(file, text);
  return file;
}

test("topics creates, grows, describes and deletes", async () => {
  await broker.tool("topics", "--create --topic made --partitions 2 --config cleanup.policy=compact");
  await broker.tool("topics", "--alter --topic made --partitions 3");

  const described = await broker.tool("topics", "--describe --topic made");
  expect(described).toMatch(/PartitionCount: 3\s+ReplicationFactor: 1\s+Configs: .*cleanup.policy=compact/);
  expect(described).toMatch(`Partition: 2\tLeader: ${nodeId}\tReplicas: ${nodeId}\tIsr: ${nodeId}`);
  await expect(broker.tool("topics", "--create --topic made")).rejects.toThrow("TopicExistsException");

  await broker.tool("topics", "--delete --topic made");
  const listed = (await broker.tool("topics", "--list")).split("\n");
  expect(listed).toContain("hourly");
  expect(listed).not.toContain("made");
});

describe("configs", () => {
  test.each([
    ["a topic", () => "--topic hourly", "max.message.bytes", "2000000"],
    ["a client", () => "--client reporting", "consumer_byte_rate", "1048576"],
    ["a broker", () => `--broker ${nodeId}`, "message.max.bytes", "3000000"],
    ["every broker", () => "--broker-defaults", "log.retention.ms", "999999999"],
  ])("sets, shows and removes a setting of %s", async (_, entity, key, value) => {
    await broker.tool("configs", `${entity()} --alter --add-config ${key}=${value}`);
    expect(await broker.tool("configs", `${entity()} --describe`)).toContain(`${key}=${value}`);

    await broker.tool("configs", `${entity()} --alter --delete-config ${key}`);
    expect(await broker.tool("configs", `${entity()} --describe`)).not.toContain(key);
  });

  test("reports a wrong value", async () => {
    const alter = broker.tool("configs", "--topic hourly --alter --add-config retention.ms=soon");
    await expect(alter).rejects.toThrow("InvalidConfigurationException");
  });
});

describe("consumer-groups", () => {
  async function groupAtOffset4(group) {
    await CLIENTS.kafkajs.consume(broker, { topic: "hourly", group, count: 4 });
    return (args) => broker.tool("consumer-groups", `--group ${group} ${args}`);
  }

  test("describes a group with its lag, and lists it", async () => {
    const tool = await groupAtOffset4("described");
    expect(row(await tool("--describe"), "described").slice(1, 6)).toEqual(["hourly", "0", "4", "10", "6"]);
    expect(row(await broker.tool("consumer-groups", "--list --state --type"), "described")).toEqual([
      "described",
      "Classic",
      "Empty",
    ]);
  });

  test.each([
    ["earliest", () => "--topic hourly --to-earliest", 0],
    ["latest", () => "--all-topics --to-latest", 10],
    ["current", () => "--topic hourly --to-current", 4],
    ["offset", () => "--topic hourly:0 --to-offset 7", 7],
    ["shift", () => "--topic hourly --shift-by -3", 1],
    ["datetime", () => `--topic hourly --to-datetime ${new Date(hoursAgo(4.5)).toISOString()}`, 6],
    ["duration", () => "--topic hourly --by-duration PT2H30M", 8],
    ["file", async () => `--from-file ${await scratchFile("plan.csv", "hourly,0,9\n")}`, 9],
  ])("resets offsets by %s", async (mode, args, expected) => {
    const tool = await groupAtOffset4(mode);
    expect(row(await tool(`--reset-offsets --execute ${await args()}`), mode)).toEqual([
      mode,
      "hourly",
      "0",
      `${expected}`,
    ]);
    expect(await committedTotal(broker, mode, "hourly")).toBe(expected);
  });

  test("deletes offsets and groups", async () => {
    const trimmed = await groupAtOffset4("trimmed");
    expect(row(await trimmed("--delete-offsets --topic hourly"), "hourly")).toEqual([
      "hourly",
      "0",
      "Successful",
    ]);
    expect(await committedTotal(broker, "trimmed", "hourly")).toBe(0);

    const deleted = await groupAtOffset4("deleted");
    expect(await deleted("--delete")).toContain("was successful");
    expect(await deleted("--delete")).toContain("GroupIdNotFoundException");
  });
});

test("both performance tests move every record", async () => {
  await createTopics(broker, 4, "perf");
  const produced = await broker.tool(
    "producer-perf-test",
    "--topic perf --num-records 20000 --record-size 100 --throughput -1",
  );
  expect(produced).toMatch(/^20000 records sent/m);

  const consumed = await broker.tool(
    "consumer-perf-test",
    "--topic perf --num-records 20000 --hide-header --timeout 60000",
  );
  expect(consumed.split(", ")[4]).toBe("20000");
});

test("get-offsets finds offsets by position and by time", async () => {
  for (const [time, offset] of [
    ["latest", 10],
    ["max-timestamp", 9],
    [hoursAgo(7), 3],
  ]) {
    expect(await broker.tool("get-offsets", `--topic hourly --time ${time}`)).toBe(`hourly:0:${offset}`);
  }
});

test("delete-records moves the start of the log", async () => {
  await createTopics(broker, 1, "cut");
  await CLIENTS.kcat.produce(broker, { topic: "cut", lines: sampleLines("cut", 5) });
  const plan = { version: 1, partitions: [{ topic: "cut", partition: 0, offset: 3 }] };

  const printed = await broker.tool(
    "delete-records",
    `--offset-json-file ${await scratchFile("cut.json", JSON.stringify(plan))}`,
  );
  expect(printed).toContain("partition: cut-0\tlow_watermark: 3");
  expect(await readTopic(broker, "cut", "%o")).toEqual(["3", "4"]);
});

test("log-dirs and dump-log agree on a segment", async () => {
  const [segment] = await segmentFiles(broker.dataDir, "hourly");
  const dump = await kafkaTool("dump-log", ["--files", segment, "--print-data-log"]);
  expect(dump).toMatch(/baseOffset: 0 lastOffset: 9 count: 10 .* isvalid: true/);
  expect(dump).toMatch(new RegExp(`offset: 9 CreateTime: ${hoursAgo(1)} .* payload: hour 9`));

  const printed = await broker.tool("log-dirs", "--describe --topic-list hourly");
  const { partitions } = JSON.parse(printed.slice(printed.indexOf("{"))).brokers[0].logDirs[0];
  const size = Number(/ size: (\d+)/.exec(dump)[1]);
  expect(partitions).toEqual([{ partition: "hourly-0", size, offsetLag: 0, isFuture: false }]);
});

test("dump-log decodes the offsets topic", async () => {
  await CLIENTS.kafkajs.consume(broker, { topic: "hourly", group: "dumped", count: 7 });
  const segments = await segmentFiles(broker.dataDir, "__consumer_offsets");
  const dump = await kafkaTool("dump-log", ["--files", segments.join(","), "--offsets-decoder"]);
  expect(dump).toMatch(/"group":"dumped","topic":"hourly","partition":0.*"offset":7,/);
  expect(dump).not.toContain("Error");
});

test("acls adds, lists and removes", async () => {
  const rule =
    "--allow-principal User:alice --consumer --topic sales- --group tills --resource-pattern-type prefixed";
  await broker.tool("acls", `--add ${rule}`);
  const listed = await broker.tool("acls", "--list");
  expect(listed).toContain("resourceType=TOPIC, name=sales-, patternType=PREFIXED");
  expect(listed).toContain("principal=User:alice, host=*, operation=READ, permissionType=ALLOW");

  await broker.tool("acls", `--remove --force ${rule}`);
  expect(await broker.tool("acls", "--list")).not.toContain("alice");
});

test("transactions lists, describes and aborts an open transaction", async () => {
  await createTopics(broker, 1, "hung");
  const options = { ...PRODUCER_OPTIONS, transactionalId: "sleeper", transactionTimeout: 600_000 };
  await connected(kafkajsClient(broker).producer(options), async (producer) => {
    await (await producer.transaction()).send({ topic: "hung", messages: [{ value: "never committed" }] });
  });
  await CLIENTS.kcat.produce(broker, { topic: "hung", lines: ["held:back"] });
  expect(await readTopic(broker, "hung")).toEqual([]);

  const [, , producerId, state] = row(await broker.tool("transactions", "list"), "sleeper");
  expect(state).toBe("Ongoing");
  expect(await broker.tool("transactions", "describe --transactional-id sleeper")).toMatch(
    /Ongoing\s+600000.*hung-0/,
  );
  const producers = await broker.tool("transactions", "describe-producers --topic hung --partition 0");
  expect(row(producers, producerId).at(-1)).toBe("0");

  await broker.tool("transactions", "abort --topic hung --partition 0 --start-offset 0");
  expect(await readTopic(broker, "hung")).toEqual(["held:back"]);
});

test("metadata-quorum shows the leader", async () => {
  expect(row(await broker.tool("metadata-quorum", "describe --status"), "LeaderId:")).toEqual([
    "LeaderId:",
    `${nodeId}`,
  ]);
  expect(row(await broker.tool("metadata-quorum", "describe --replication"), `${nodeId}`).at(-1)).toBe(
    "Leader",
  );
});
