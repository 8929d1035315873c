import { expect, test } from "../support/fixtures";

const HOUR_MS = 3_600_000;

test("an untouched form writes nothing, an edit spares other overrides, and a default returns", async ({
  app,
  page,
  kafka,
}) => {
  await kafka.createTopic("tuned", 1, { "segment.ms": "3600000" });
  const writes = [];
  page.on("request", (request) => request.method() === "PATCH" && writes.push(request.postDataJSON()));
  await app.openWhenSampled("topics", "tuned", "/configs");

  await app.field("retention.ms").fill("168 hours");
  await app.field("retention.ms").press("Enter");
  await expect(app.button("Review and save")).toBeDisabled();

  await app.field("retention.ms").fill("30d");
  await app.field("retention.bytes").fill("1 GiB");
  await app.button("Review and save").click();
  await app.button("Save").click();
  const edited = { "retention.ms": "2592000000", "retention.bytes": "1073741824" };
  await expect.poll(() => kafka.overrides("tuned")).toEqual({ ...edited, "segment.ms": "3600000" });

  await app.button("Put segment.ms back to its default").click();
  await app.button("Review and save").click();
  await app.button("Save").click();
  await expect.poll(() => kafka.overrides("tuned")).toEqual(edited);
  await expect(app.field("segment.ms")).toHaveValue("7 d");
  expect(writes).toEqual([
    { set: edited, remove: [] },
    { set: {}, remove: ["segment.ms"] },
  ]);
});

test("every setting has a line of help, and a wrong value says what to type", async ({
  app,
  page,
  kafka,
}) => {
  await kafka.createTopic("helped");
  await app.openWhenSampled("topics", "helped", "/configs");

  await expect(app.field("retention.ms")).toHaveAccessibleDescription(/How long messages are kept/);
  const helps = await page.locator("form li label + p").allTextContents();
  expect(helps.length).toBeGreaterThan(30);
  expect(helps).not.toContain("");

  await app.field("retention.bytes").fill("1,5 GiB");
  await expect(app.field("retention.bytes")).toHaveAccessibleDescription(/Use a point for decimals/);
  await app.field("segment.bytes").fill("1 KiB");
  await expect(app.field("segment.bytes")).toHaveAccessibleDescription(/Kafka would refuse this/);
  await expect(app.button("Review and save")).toBeDisabled();

  await app.button("Discard").click();
  await expect(app.field("segment.bytes")).toHaveValue("1 GiB");
});

test("a retention that would delete data says how much, and asks for the topic's name", async ({
  app,
  kafka,
}) => {
  await kafka.createTopic("archive");
  await kafka.produce("archive", 40, { timestamp: Date.now() - 48 * HOUR_MS });
  await kafka.produce("archive", 10);
  await kafka.leaveCommit("archive-reader", "archive", 5);
  await app.openWhenSampled("groups", "archive-reader");
  await expect(app.stat("Lag")).toHaveText("45");
  await app.open("topics/archive/configs");

  await app.field("retention.ms").fill("1d");
  await app.button("Review and save").click();

  await expect(app.dialog).toContainText("up to 40 messages are older than the new retention");
  await expect(app.dialog).toContainText("Not yet read by archive-reader");
  expect(await kafka.overrides("archive")).toEqual({});
  await app.confirm("archive", "Save");
  await expect.poll(() => kafka.overrides("archive")).toEqual({ "retention.ms": "86400000" });
});
