import { connected, kafkajsClient } from "@/e2e/support/clients/kafkajs";
import { expect, test } from "../support/fixtures";

const HOUR_MS = 3_600_000;

test("a reset is previewed, lands where the log starts, and one click undoes it", async ({ app, kafka }) => {
  const group = "rewind/订单 #1";
  await kafka.createTopic("rewound", 2);
  await kafka.produce("rewound", 100);
  await kafka.produce("rewound", 10, { partition: 1 });
  await kafka.admin.deleteTopicRecords({ topic: "rewound", partitions: [{ partition: 0, offset: "40" }] });
  await kafka.leaveCommit(group, "rewound", 70);
  await app.openWhenSampled("groups", group);

  await app.choose("Offsets", "Reset offsets");
  await app.button("Preview").click();
  await expect(app.dialog).toContainText("No message is skipped, and 30 are replayed.");
  expect(await app.column(app.dialog, "Now")).toEqual(["70", "no commit"]);
  expect(await app.column(app.dialog, "New")).toEqual(["40", "0"]);
  expect(await kafka.commits(group, "rewound")).toEqual([70, -1]);
  await app.button("Reset offsets").click();
  await expect(app.card("Offset changes")).toContainText("Replays 30");
  expect(await kafka.commits(group, "rewound")).toEqual([40, 0]);

  await app.button("Undo").click();
  await expect(app.toast("The old offsets are back.")).toBeVisible();
  expect(await kafka.commits(group, "rewound")).toEqual([70, -1]);
});

test("chosen partitions go to a time in the browser's zone, and others to a spreadsheet's CSV", async ({
  app,
  kafka,
}) => {
  const noon = Date.parse("2024-03-01T12:00:00+05:30");
  await kafka.createTopic("dated", 2, { "retention.ms": "-1" });
  for (const partition of [0, 1]) {
    for (const hours of [-1, 0, 1])
      await kafka.produce("dated", 10, { partition, timestamp: noon + hours * HOUR_MS });
  }
  await kafka.leaveCommit("dater", "dated", 3);
  await app.openWhenSampled("groups", "dater");

  await app.choose("Offsets", "Reset offsets");
  await app.field("Partitions").fill("1");
  await app.field("Reset to").selectOption("A date and time");
  await app.field("Date and time").fill("2024-03-01T12:00");
  await expect(app.field("Time zone").locator(":checked")).toHaveText(/Asia\/(Kolkata|Calcutta)/);
  await app.button("Preview").click();
  await expect(app.dialog).toContainText(/Reading goes on from .*12:00.*5:30/);
  await app.button("Reset offsets").click();
  await expect.poll(() => kafka.commits("dater", "dated")).toEqual([3, 10]);

  await app.choose("Offsets", "Reset offsets");
  await app.field("Reset to").selectOption("The offsets in a CSV file");
  const buffer = Buffer.from("\ufeffTopic;Partition;Offset\r\ndated;0;25\r\n;;\r\ndated;1;4\r\n");
  await app.field("CSV file").setInputFiles({ name: "offsets.csv", mimeType: "text/csv", buffer });
  await app.button("Preview").click();
  await expect(app.dialog).toContainText("22 messages are skipped, and 6 are replayed.");
  await app.button("Reset offsets").click();
  await expect.poll(() => kafka.commits("dater", "dated")).toEqual([25, 4]);
});

test.describe("when the group moves meanwhile", () => {
  test.use({ failingRequests: true });

  test("members bar a reset, a stale preview is refused, and an undo asks first", async ({
    app,
    page,
    kafka,
  }) => {
    await kafka.createTopic("contested");
    await kafka.produce("contested", 100);
    const member = await kafka.join("contender", "contested");
    await member.commit(0, 10);
    const toLatest = { cluster: app.cluster, group: "contender", to: "latest" } as const;
    await expect(app.osprey.api.offsets.reset(toLatest)).rejects.toThrow(
      "contender has members on 127.0.0.1.",
    );
    await app.openWhenSampled("groups", "contender");
    await app.button("Offsets").click();
    const item = page.getByRole("menuitem", { name: /^Reset offsets/ });
    await expect(item).toContainText("has members on 127.0.0.1");
    await expect(item).toBeDisabled();

    await member.leave();
    await item.click();
    await app.field("Reset to").selectOption("A shift forward or back");
    await app.field("Shift by").fill("5");
    await app.button("Preview").click();
    await expect(app.dialog).toContainText("5 messages are skipped");
    await kafka.leaveCommit("contender", "contested", 20);
    await app.button("Reset offsets").click();
    await expect(app.dialog).toContainText("has moved since, so nothing was changed");
    expect(await kafka.commits("contender", "contested")).toEqual([20]);

    await app.button("Cancel").click();
    await app.button("Preview").click();
    await app.button("Reset offsets").click();
    await expect.poll(() => kafka.commits("contender", "contested")).toEqual([25]);
    await kafka.leaveCommit("contender", "contested", 60);
    await app.button("Undo").click();
    await expect(app.dialog).toContainText("40 are replayed");
    await app.button("Undo anyway").click();
    await expect.poll(() => kafka.commits("contender", "contested")).toEqual([20]);
  });
});

test("skipping a record waits for the members to leave, and keeps a copy", async ({ app, kafka, site }) => {
  await kafka.createTopic("tainted");
  await kafka.createTopic("tainted-dlt");
  const client = kafkajsClient(site);
  await kafka.produce("tainted", 3);
  await connected(client.producer({ createPartitioner: () => () => 0 }), (producer) =>
    producer.send({ topic: "tainted", messages: [{ key: "k", value: "poison", headers: { trace: "t1" } }] }),
  );
  await kafka.produce("tainted", 3);
  const member = await kafka.join("gagging", "tainted");
  await member.commit(0, 3);
  await app.openWhenSampled("groups", "gagging");

  await app.button("Skip the next record on partition 0 of tainted").click();
  await app.field("Dead-letter topic").fill("tainted-dlt");
  await app.button("Skip record").click();
  await expect(app.dialog).toContainText("Stop or restart the members on 127.0.0.1 now.");
  expect(await kafka.commits("gagging", "tainted")).toEqual([3]);
  await member.leave();
  await expect(app.toast("The record is skipped.")).toBeVisible();

  expect(await kafka.commits("gagging", "tainted")).toEqual([4]);
  expect(await kafka.admin.fetchTopicOffsets("tainted-dlt")).toMatchObject([{ high: "1" }]);
  const copy = await connected(
    client.consumer({ groupId: "coroner", maxWaitTimeInMs: 100 }),
    async (consumer) => {
      await consumer.subscribe({ topic: "tainted-dlt", fromBeginning: true });
      return new Promise((resolve) => consumer.run({ eachMessage: async ({ message }) => resolve(message) }));
    },
  );
  expect(copy).toMatchObject({
    key: Buffer.from("k"),
    value: Buffer.from("poison"),
    headers: {
      trace: Buffer.from("t1"),
      "kafka_dlt-original-topic": Buffer.from("tainted"),
      "kafka_dlt-original-offset": Buffer.from("0000000000000003", "hex"),
    },
  });
});

test("the offsets for one topic are deleted, also a group's last, and come back", async ({ app, kafka }) => {
  for (const topic of ["dropped", "kept"]) {
    await kafka.createTopic(topic);
    await kafka.produce(topic, 10);
    await kafka.leaveCommit("forgetful", topic, 7);
  }
  await app.openWhenSampled("groups", "forgetful");
  await expect(app.stat("Lag")).toHaveText("6");

  for (const [topic, left] of [
    ["dropped", 7],
    ["kept", -1],
  ] as const) {
    await app.choose("Offsets", "Delete offsets for a topic");
    await app.field("Topic").selectOption(topic);
    await app.button("Delete offsets").click();
    await expect(app.card("Offset changes")).toContainText(`1 partition of ${topic}`);
    expect(await kafka.commits("forgetful", topic)).toEqual([-1]);
    expect(await kafka.commits("forgetful", "kept")).toEqual([left]);
  }

  await app.row("1 partition of dropped").getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => kafka.commits("forgetful", "dropped")).toEqual([7]);
});
