import { expect, test } from "../support/fixtures";

const DAY_MS = 86_400_000;

test("records go before an offset and before a time, after a preview of who has not read them", async ({
  app,
  kafka,
}) => {
  await kafka.createTopic("pruned", 2, { "retention.ms": "-1" });
  for (const partition of [0, 1]) {
    await kafka.produce("pruned", 30, { partition, timestamp: Date.parse("2024-03-01T11:59:59Z") });
    await kafka.produce("pruned", 20, { partition, timestamp: Date.parse("2024-03-01T12:00:00Z") });
  }
  await kafka.leaveCommit("pruned-reader", "pruned", 5);
  const starts = async () =>
    (await kafka.admin.fetchTopicOffsets("pruned"))
      .sort((a, b) => a.partition - b.partition)
      .map(({ low }) => low);
  await app.openWhenSampled("topics", "pruned");

  await app.choose("Actions", "Delete records");
  await app.field("Delete what lies before").selectOption("An offset");
  await app.field("Offset").fill("12");
  await app.field("Partitions").fill("0");
  await app.button("Preview").click();
  await expect(app.dialog).toContainText("Up to 12 messages will go for good.");
  await expect(app.dialog).toContainText("Not yet read by pruned-reader.");
  expect(await starts()).toEqual(["0", "0"]);
  await app.confirm("pruned", "Delete records");
  await expect.poll(starts).toEqual(["12", "0"]);

  await app.choose("Actions", "Delete records");
  await app.field("Date and time").fill("2024-03-01T12:00");
  await app.field("Time zone").selectOption("UTC");
  await app.button("Preview").click();
  await expect(app.dialog).toContainText("Up to 48 messages will go for good.");
  await app.confirm("pruned", "Delete records");
  await expect.poll(starts).toEqual(["30", "30"]);
});

test("a clone has the partitions and settings of its original, and no records", async ({
  app,
  page,
  kafka,
}) => {
  const settings = {
    "cleanup.policy": "compact,delete",
    "retention.ms": "3600000",
    "max.message.bytes": "2048",
  };
  await kafka.createTopic("mould", 3, settings);
  await app.openWhenSampled("topics", "mould");

  await app.choose("Actions", "Clone settings");
  await expect(app.dialog).toContainText("max.message.bytes");
  await app.field("Name").fill("cast");
  await app.button("Create topic").click();

  await expect(page).toHaveURL(/\/topics\/cast$/);
  expect(await kafka.overrides("cast")).toEqual(settings);
  expect((await kafka.admin.fetchTopicOffsets("cast")).map(({ high }) => high)).toEqual(["0", "0", "0"]);
});

test("one change goes to many topics, spares their other settings, and each can revert it", async ({
  app,
  kafka,
}) => {
  await kafka.createTopic("fleet-a", 1, { "segment.ms": "3600000", "retention.ms": "604800000" });
  await kafka.createTopic("fleet-b");
  await kafka.createTopic("fleet-c", 1, { "retention.ms": "86400000" });
  await kafka.createTopic("fleet-spared");
  await kafka.produce("fleet-b", 40, { timestamp: Date.now() - 2 * DAY_MS });
  await app.open("topics?search=fleet");
  await expect(app.link("fleet-spared")).toBeVisible();

  await app.button("Edit many").click();
  await app.field("New value").fill("1d");
  await app.field("fleet-spared").uncheck();
  await app.button("Preview").click();
  await expect(app.dialog).toContainText("Change retention.ms on 2 topics");
  await expect(app.dialog).toContainText("1 topic has that value already");
  await expect(app.dialog).toContainText("This deletes data in 1 topic.");
  expect(await kafka.overrides("fleet-b")).toEqual({});
  await app.confirm(app.cluster, "Save");
  await expect(app.toast("2 topics are changed.")).toBeVisible();
  expect(await kafka.overrides("fleet-a")).toEqual({ "segment.ms": "3600000", "retention.ms": "86400000" });
  expect(await kafka.overrides("fleet-b")).toEqual({ "retention.ms": "86400000" });
  expect(await kafka.overrides("fleet-spared")).toEqual({});

  async function revertLatest(topic: string) {
    await app.open(`topics/${topic}/history`);
    await app.button("Revert").first().click();
    await app.button("Save").click();
    await expect(app.toast("1 setting is saved.")).toBeVisible();
    return kafka.overrides(topic);
  }
  expect(await revertLatest("fleet-b")).toEqual({});
  const original = { "segment.ms": "3600000", "retention.ms": "604800000" };
  expect(await revertLatest("fleet-a")).toEqual(original);

  // This override equals the default, and must come back all the same.
  await app.osprey.api.topics.updateConfigs({
    cluster: app.cluster,
    topic: "fleet-a",
    remove: ["retention.ms"],
  });
  expect(await revertLatest("fleet-a")).toEqual(original);
  await expect(app.card("Settings history").getByRole("listitem")).toHaveCount(4);
});
