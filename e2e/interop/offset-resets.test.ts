import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startApacheKafka } from "@/e2e/support/apache-kafka";
import { commitOffsets } from "@/e2e/support/bulk-load";
import {
  connected,
  createTopics,
  kafkajsClient,
  PRODUCER_OPTIONS,
  withAdmin,
} from "@/e2e/support/clients/kafkajs";
import { startOsprey } from "@/e2e/support/osprey";

const HOUR_MS = 3_600_000;
const START_MS = Math.floor(Date.now() / 1000) * 1000 - 10 * HOUR_MS;
const cluster = "apache";

let kafka;
let osprey;

// orders-0 starts at 40, orders-1 ends in an open transaction, orders-2 is empty, and the group never read `unread`.
beforeAll(async () => {
  kafka = await startApacheKafka();
  osprey = await startOsprey({
    args: ["--cluster", `${cluster}=${kafka.bootstrapServers}`, "--no-broker"],
    pages: false,
  });
  await createTopics(kafka, 3, "orders", "payments", "unread");
  const hourly = (partition, perHour) =>
    Array.from({ length: 10 * perHour }, (_, index) => ({
      partition,
      value: "v",
      timestamp: String(START_MS + Math.floor(index / perHour) * HOUR_MS),
    }));
  const client = kafkajsClient(kafka);
  await connected(client.producer(PRODUCER_OPTIONS), async (producer) => {
    await producer.send({ topic: "orders", messages: [...hourly(0, 10), ...hourly(1, 3)] });
    await producer.send({ topic: "payments", messages: [...hourly(0, 200), ...hourly(2, 1)] });
    await producer.send({ topic: "unread", messages: hourly(1, 2) });
  });
  const options = { ...PRODUCER_OPTIONS, transactionalId: "open", transactionTimeout: 900_000 };
  await connected(client.producer(options), async (producer) =>
    (await producer.transaction()).send({
      topic: "orders",
      messages: [{ partition: 1, value: "undecided" }],
    }),
  );
  const { port } = kafka.nodes[0];
  await commitOffsets(
    port,
    ["billing", "applied"].map((groupId) => ({ groupId, topics: ["orders", "payments"] })),
    3,
    25,
  );
  await commitOffsets(port, [{ groupId: "shipping", topics: ["orders"] }], 2, 60);
  await withAdmin(kafka, async (admin) => {
    // kafkajs deletes only from a topic whose metadata it has.
    await admin.fetchTopicOffsets("orders");
    await admin.deleteTopicRecords({ topic: "orders", partitions: [{ partition: 0, offset: "40" }] });
  });
});
afterAll(() => Promise.all([osprey?.stop(), kafka?.stop()]));

/** The CSV of a dry run. */
const exported = (group, ...args) =>
  kafka.tool("consumer-groups", "--reset-offsets", "--group", group, "--dry-run", "--export", ...args);
const rowsIn = (csv) =>
  csv
    .split("\n")
    .filter((line) => /^[\w.-]+,\d+,\d+$/.test(line))
    .sort();
const rowsOf = ({ partitions }) =>
  partitions.map(({ topic, partition, after }) => `${topic},${partition},${after}`).sort();
const reset = (input, group = "billing") =>
  osprey.api.offsets.reset({ cluster, group, dryRun: true, ...input });

const iso = (hours) => new Date(START_MS + hours * HOUR_MS).toISOString().replace("Z", "");
const FLAGS = { "shift-by": "--shift-by", duration: "--by-duration" };
const WITH_UNREAD = ["orders", "payments:0,2", "unread"];

test.each([
  { to: "earliest", count: 6 },
  { to: "latest", topics: ["orders"], count: 3 },
  { to: "current", topics: WITH_UNREAD, count: 8 },
  { to: "offset", value: "15", topics: WITH_UNREAD, count: 8 },
  { to: "shift-by", value: "20", count: 6 },
  { to: "shift-by", value: "-30", count: 6 },
  { to: "datetime", value: iso(6), topics: WITH_UNREAD, count: 8 },
  { to: "datetime", value: `${iso(11)}+05:30`, count: 6 },
  { to: "duration", value: "PT2H30M", count: 6 },
])("reset %$, to $to, gives what kafka-consumer-groups gives", async ({ count, ...input }) => {
  const { to, value, topics } = input;
  const scope = topics?.flatMap((topic) => ["--topic", topic]) ?? ["--all-topics"];
  const theirs = rowsIn(
    await exported("billing", ...scope, FLAGS[to] ?? `--to-${to}`, ...(value ? [value] : [])),
  );
  expect(theirs).toHaveLength(count);
  expect(rowsOf(await reset(input))).toEqual(theirs);
});

test("the tool's CSV, also after a spreadsheet, and another group's offsets give what --from-file gives", async () => {
  const csv = await exported("shipping", "--all-topics", "--to-current");
  const file = join(kafka.dataDir, "offsets.csv");
  await writeFile(file, `${rowsIn(csv).join("\n")}\npayments,0,1500\n`);
  const theirs = rowsIn(await exported("billing", "--from-file", file));
  expect(theirs).toEqual(["orders,0,60", "orders,1,31", "payments,0,1500"]);

  const plain = `${csv}\npayments,0,1500`;
  const saved = `\ufeff${plain.replaceAll(",", ";").replaceAll("\n", "\r\n").replace("1500", "1.500")}\r\n;;\r\n`;
  for (const value of [plain, saved]) expect(rowsOf(await reset({ to: "csv", value }))).toEqual(theirs);
  expect(rowsOf(await reset({ to: "group", value: "shipping" }))).toEqual(theirs.slice(0, 2));
});

test("the tool reads back an applied reset, and its undo", async () => {
  const committed = async () => rowsIn(await exported("applied", "--all-topics", "--to-current"));
  const plan = await reset({ to: "earliest", dryRun: false }, "applied");
  expect(await committed()).toEqual(rowsOf(plan));
  expect(rowsOf(plan)).toContain("orders,0,40");

  await osprey.api.offsets.undo({ cluster, group: "applied", id: plan.id });
  expect(await committed()).toEqual(rowsOf(plan).map((row) => row.replace(/\d+$/, "25")));
});

test("what cannot be meant is refused by name, and changes nothing", async () => {
  const refusals = [
    [{ to: "shift-by", value: "1", topics: ["unread"] }, "no commit on partition 0 of unread"],
    [{ to: "earliest", topics: ["orders", "nothing"] }, "no topic named nothing"],
    [{ to: "earliest", topics: ["orders:3"] }, "orders has no partition 3"],
    [{ to: "datetime", value: "01/02/2024" }, "a date and time such as"],
    [{ to: "duration", value: "90" }, "a time with its unit"],
    [{ to: "group", value: "nobody" }, "no group named nobody"],
    [{ to: "csv", value: "orders,0,50\norders,1,1.2E+07" }, "Line 2"],
    [{ to: "earliest", dryrun: true }, "dryrun"],
  ];
  for (const [input, text] of refusals)
    await expect(reset({ ...input, dryRun: false })).rejects.toThrow(text);
  expect((await reset({ to: "current" })).partitions.map(({ before }) => before)).toEqual(
    Array(6).fill("25"),
  );
});

test("an undo is not applied to a topic that was made again", async () => {
  await createTopics(kafka, 1, "reborn");
  const { id } = await reset({ to: "latest", topics: ["reborn"], dryRun: false }, "newcomer");
  await osprey.api.topics.delete({ cluster, topic: "reborn" });
  await osprey.api.topics.create({ cluster, topic: "reborn" });
  await expect(osprey.api.offsets.undo({ cluster, group: "newcomer", id })).rejects.toThrow(
    "deleted and made again",
  );
});

test("a skip on an aborted record keeps the good one after it, and copies only that", async () => {
  await createTopics(kafka, 1, "retried", "retried-dlt");
  const options = { ...PRODUCER_OPTIONS, transactionalId: "retrying" };
  await connected(kafkajsClient(kafka).producer(options), async (producer) => {
    for (const end of ["abort", "commit"]) {
      const transaction = await producer.transaction();
      await transaction.send({ topic: "retried", messages: [{ value: end }] });
      await transaction[end]();
    }
  });
  await commitOffsets(kafka.nodes[0].port, [{ groupId: "stuck", topics: ["retried"] }], 1, 0);
  const values = async (topic) =>
    (await osprey.api.messages.list({ cluster, topic })).items.map(({ value }) => value);
  await expect.poll(() => values("retried"), { timeout: 30_000 }).toEqual(["commit"]);
  const place = { cluster, group: "stuck", topic: "retried", partition: 0, deadLetterTopic: "retried-dlt" };
  const skipFrom = async (offset) =>
    (await osprey.api.offsets.skip({ ...place, offset })).partitions[0].after;

  expect([await skipFrom("0"), await skipFrom("2")]).toEqual(["2", "3"]);
  expect(await values("retried-dlt")).toEqual(["commit"]);
});

test("records are not deleted before a time that has not come", async () => {
  const cut = { cluster, topic: "payments", before: "datetime", value: "2999-01-01T00:00:00Z" };
  await expect(osprey.api.topics.deleteRecords(cut)).rejects.toMatchObject({ code: "TIME_IN_FUTURE" });
});
