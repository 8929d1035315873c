import { text } from "node:stream/consumers";
import { readTopic } from "@/e2e/support/clients";
import { expect, test } from "../support/fixtures";

test.use({ failingRequests: true });

const area = (app, label) => app.dialog.getByRole("textbox", { name: label, exact: true });

test("produce a message, resend an edited copy, and send a tombstone", async ({ app, kafka, page, site }) => {
  await kafka.createTopic("produced", 2);
  await app.openWhenSampled("topics", "produced", "/messages");
  await app.button("Produce").click();
  await app.field("Partition").fill("1");
  await area(app, "Key").fill("ada");
  await app.dialog.getByLabel("Value format").selectOption("JSON");
  await area(app, "Value").fill('{"id":');
  await app.button("Add header").click();
  await app.field("Name of header 1").fill("trace");
  await app.field("Value of header 1").fill("<b>1</b>");
  await app.button("Send").click();
  await expect(app.dialog).toContainText("its value is not JSON");
  await area(app, "Value").fill('{"id":9007199254740993}');
  await app.button("Send").click();
  await expect(app.toast("Sent to partition 1 of produced, at offset 0.")).toBeVisible();

  await app.row("ada").getByText("9007199254740993").click();
  await app.button("Edit and resend").click();
  await expect(area(app, "Value")).toHaveValue('{"id":9007199254740993}');
  await app.field("Partition").fill("1");
  await area(app, "Value").fill('{"id":2}');
  await app.button("Send").click();
  await expect(area(app, "Value")).toBeHidden();
  await app.button("Close").click();
  await expect(page.getByRole("row")).toHaveCount(3);

  await app.button("Produce").click();
  await app.field("Partition").fill("1");
  await area(app, "Key").fill("ada");
  await app.dialog.getByLabel("Value format").selectOption("Tombstone");
  await app.button("Send tombstone").click();
  await expect(page.getByRole("row")).toHaveCount(4);
  expect(await readTopic(site, "produced", "%p %k %S %s %h")).toEqual([
    '1 ada 23 {"id":9007199254740993} trace=<b>1</b>',
    '1 ada 8 {"id":2} trace=<b>1</b>',
    "1 ada -1  ",
  ]);
});

test("a topic's subject is the format that the form starts with", async ({ launch }) => {
  const app = await (await launch()).signIn();
  const { api } = app.osprey;
  const schema = JSON.stringify({ type: "record", name: "Visit", fields: [{ name: "count", type: "int" }] });
  await api.topics.create({ cluster: "local", topic: "visits", partitions: 1 });
  await api.schemas.register({ cluster: "local", subject: "visits-value", schema });
  await app.openWhenSampled("topics", "visits", "/messages");
  await app.button("Produce").click();
  await app.button("Fill in an example").click();
  await expect(area(app, "Value")).toHaveValue(/"count"/);
  await area(app, "Value").fill('{"count":"many"}');
  await app.button("Send").click();
  await expect(app.dialog.getByRole("alert")).toContainText("count");
  await area(app, "Value").fill('{"count":3}');
  await app.button("Send").click();
  await expect(app.dialog).toBeHidden();
  expect(await readTopic(app.osprey, "visits", "%s")).toEqual(["\0\0\0\0\x01\x06"]);
});

test("dead letters suggest where to go, and a replay is previewed, cancelled and run", async ({
  app,
  kafka,
  page,
  site,
}) => {
  await Promise.all([kafka.createTopic("receipts"), kafka.createTopic("receipts-dlq")]);
  await kafka.leaveCommit("billing", "receipts", 0);
  const facts = { topic: "receipts", partition: "0", offset: "7", "exception.message": "No such customer" };
  const headers = Object.fromEntries(
    Object.entries(facts).map(([name, it]) => [`__connect.errors.${name}`, it]),
  );
  const messages = Array.from({ length: 300 }, (_, index) => ({ value: `invoice ${index}.`, headers }));
  await kafka.producer.send({ topic: "receipts-dlq", messages });
  await app.openWhenSampled("groups", "billing");

  await app.openWhenSampled("topics", "receipts-dlq", "/messages/0/0");
  await expect(page.getByText("A dead letter of Kafka Connect, from receipts")).toBeVisible();
  await expect(app.link("Open the original")).toHaveAttribute("href", /receipts\/messages\/0\/7$/);
  await app.button("Edit and resend").click();
  await expect(app.field("Topic")).toHaveValue("receipts");

  async function start(query, count, rate) {
    await app.open(`topics/receipts-dlq/messages${query}`);
    await app.choose("Transfer", "Replay");
    await expect(app.field("To topic")).toHaveValue("receipts");
    await app.button("Preview").click();
    await expect(app.dialog).toContainText(new RegExp(`${count} messages? .* will go to receipts`));
    await expect(app.dialog).toContainText("billing");
    await app.field("Messages a second").fill(rate);
    await app.button("Start the replay").click();
  }
  await start("", 300, "1");
  await app.button("Cancel the replay").click();
  await expect(app.card("Replays")).toContainText("Cancelled");
  const sent = await readTopic(site, "receipts", "%s");
  await expect(app.card("Replays")).toContainText(`${sent.length} of 300 sent`);

  await start("?search=invoice+250.", 1, "1000");
  await expect(app.card("Replays")).toContainText(/Done.*1 of 1 sent/);
  expect(await readTopic(site, "receipts", "%s")).toEqual([...sent, "invoice 250."]);
});

test("export a topic, and import it once its bad line is mended", async ({ app, kafka, page, site }) => {
  await Promise.all([kafka.createTopic("exported"), kafka.createTopic("imported")]);
  await kafka.produce("exported", 3);
  await app.openWhenSampled("topics", "exported", "/messages");
  async function download(format) {
    await app.choose("Transfer", "Export");
    await app.field("Format").selectOption(format);
    const [file] = await Promise.all([page.waitForEvent("download"), app.button("Export").click()]);
    return { name: file.suggestedFilename(), content: await text(await file.createReadStream()) };
  }
  expect(await download("CSV")).toEqual({
    name: "exported.csv",
    content: expect.stringContaining('"a message"'),
  });
  const { name, content } = await download("JSON Lines");

  await app.openWhenSampled("topics", "imported", "/messages");
  await app.choose("Transfer", "Import");
  async function check(lines) {
    await app.field("File").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(lines) });
    await app.button("Check the file").click();
  }
  await check(`${content}oops`);
  await expect(app.dialog).toContainText("Line 4: it is not a JSON object");
  await check(content);
  await app.button("Send 3 messages").click();
  await expect(page.getByRole("row")).toHaveCount(4);
  expect(await readTopic(site, "imported", "%s")).toEqual(Array(3).fill("a message"));
});

test("a masked topic exports what is shown, and offers no replay or resend", async ({ app, kafka, page }) => {
  await kafka.createTopic("withheld");
  await kafka.produce("withheld", 1);
  const { id } = await app.osprey.api.masking.create({ topics: "withheld" });
  await app.openWhenSampled("topics", "withheld", "/messages/0/0");
  await expect(app.button("Edit and resend")).toBeDisabled();
  await app.open("topics/withheld/messages");
  await app.button("Transfer").click();
  await expect(page.getByRole("menuitem", { name: /Replay/ })).toBeDisabled();
  await page.getByRole("menuitem", { name: "Export" }).click();
  await expect(app.dialog).toContainText("cannot be imported");
  const [file] = await Promise.all([page.waitForEvent("download"), app.button("Export").click()]);
  expect(file.suggestedFilename()).toBe("withheld.masked.jsonl");
  expect(JSON.parse(await text(await file.createReadStream()))).toMatchObject({ value: "•••", masked: true });
  await app.osprey.api.masking.delete({ id });
});
