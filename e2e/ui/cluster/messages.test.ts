import { readFile } from "node:fs/promises";
import { long } from "@/lib/messages/testing/records";
import { expect, test } from "../support/fixtures";

const START = Date.now() - 3_600_000;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const shown = (app, header) => () => app.column(app.page.getByRole("table"), header);

async function fill(kafka, topic, messages, partitions = 1) {
  await kafka.createTopic(topic, partitions);
  await kafka.producer.send({ topic, messages });
}

async function search(app, by, text) {
  await app.field("Search by").selectOption(by);
  await app.field("Search for").fill(text);
  await app.button("Search").click();
}

test.use({ failingRequests: true });

test("browse from the newest, the oldest, an offset or a time, and turn pages both ways", async ({
  app,
  kafka,
}) => {
  const second = Math.floor(START / 1000) * 1000;
  const all = times(120, (index) => ({
    value: `m${index}`,
    partition: index % 3,
    timestamp: String(second + index * 1000),
  }));
  await fill(kafka, "browsed", all, 3);
  const values = all.map(({ value }) => value);
  const expectRows = (rows) => expect.poll(shown(app, "Value")).toEqual(rows);

  await app.openWhenSampled("topics", "browsed");
  await app.link("Messages").click();
  await expectRows(values.slice(70).reverse());
  await expect(app.button("Newer")).toBeDisabled();
  await app.button("Older").click();
  await expectRows(values.slice(20, 70).reverse());
  await app.button("Newer").click();
  await expectRows(values.slice(70).reverse());

  await app.field("Start").selectOption("earliest");
  await expectRows(values.slice(0, 50));
  await app.field("Start").selectOption("time");
  // The browser is in India.
  const local = new Date(second + 117_000 + 5.5 * 3_600_000).toJSON().slice(0, 19).replace(/:00$/, "");
  await app.page.getByLabel(/^From \(/).fill(local);
  await app.button("Search").click();
  await expectRows(["m117", "m118", "m119"]);

  await app.field("Start").selectOption("offset");
  await app.field("First offset").fill("38");
  await app.field("Partitions").fill("0,2");
  await app.field("Partitions").press("Enter");
  await expectRows(["m114", "m116", "m117", "m119"]);
  await app.page.reload();
  await expectRows(["m114", "m116", "m117", "m119"]);

  await app.open("topics/browsed/messages?partitions=7");
  await expect(app.page.getByText("has no partition 7")).toBeVisible();
});

test("content stays exact and stays text, in the list, the detail and the download", async ({
  app,
  page,
  kafka,
}) => {
  const markup = '<img src=x onerror="throw 1">';
  const json = '{"id":9007199254740993,"2":1.0}';
  await fill(kafka, "exact", [
    { key: long(42), value: json, headers: { [markup]: markup } },
    { key: "null", value: null },
    { key: null, value: "" },
    { key: "", value: markup },
    { key: "k", value: Buffer.from("ff00fe", "hex") },
  ]);

  await app.openWhenSampled("topics", "exact", "/messages?from=earliest");
  await expect.poll(shown(app, "Value")).toEqual([json, "tombstone", "empty", markup, "bytesff00fe"]);
  await expect(page.locator("td:nth-child(4) bdi")).toHaveText(["42", "null", "k"]);

  await app.button(json).click();
  await expect(app.card("Value").locator("pre")).toHaveText('{ "id": 9007199254740993, "2": 1.0 }');
  await expect(app.card("Key")).toContainText("Integer");
  await expect(app.card("Headers")).toContainText(markup + markup);
  await app.link("Open its page").click();
  await expect(page).toHaveURL(/messages\/0\/0$/);
  await app.card("Key").getByRole("radio", { name: "Hex" }).click();
  await expect(app.card("Key")).toContainText("00 00 00 00 00 00 00 2a");

  await app.open("topics/exact/messages/0/4");
  await expect(app.card("Value")).toContainText("neither text nor any other format");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    app.button("Download the value").click(),
  ]);
  expect(await readFile(await download.path(), "hex")).toBe("ff00fe");
  await app.open("topics/exact/messages/0/5");
  await expect(page.getByText("Nothing has been written from offset 5 on.")).toBeVisible();

  await app.open("topics/exact/messages?from=earliest&to=0");
  await app.field("Key format").selectOption("hex");
  await app.button("Remember formats").click();
  await expect(app.toast("Everyone now sees")).toBeVisible();
  await app.open("topics/exact/messages?from=earliest&to=0");
  await expect.poll(shown(app, "Key")).toEqual(["000000000000002a"]);
});

test("search by text, pattern or CEL says how much it read", async ({ app, page, kafka }) => {
  const needle = '{"word":"Needle","id":9007199254740993}';
  await fill(
    kafka,
    "searched",
    times(4, (index) => ({ value: index === 3 ? needle : '{"word":"straw"}' })),
  );
  await kafka.produce("searched", 1000);
  const status = app.card("Matches").getByRole("status");

  await app.openWhenSampled("topics", "searched", "/messages");
  await search(app, "contains", "needle");
  await expect(status).toContainText("Done: 0 matches in 1,004 messages");
  await app.field("Ignore case").click();
  await expect(status).toContainText("Done: 1 match in 1,004 messages");
  expect(await shown(app, "Value")()).toEqual([needle]);

  await search(app, "regex", "(str");
  await expect(page.getByText("The regular expression cannot be used")).toBeVisible();
  await search(app, "regex", "str[aeiou]w");
  await expect.poll(shown(app, "Offset")).toEqual(["2", "1", "0"]);
  await search(app, "cel", "offset < 4 && value.id == 9007199254740993");
  await expect.poll(shown(app, "Offset")).toEqual(["3"]);
  await expect(page.getByText("The expression failed on 3 messages")).toBeVisible();
});

test("a slow search shows its matches as they come, and can be stopped", async ({ app, kafka }) => {
  await kafka.createTopic("endless");
  // The time that kafkajs takes grows with the square of a request's messages.
  for (let sent = 0; sent < 40_000; sent += 1000) await kafka.produce("endless", 1000);
  const status = app.card("Matches").getByRole("status");
  await app.openWhenSampled("topics", "endless", "/messages");

  const many = JSON.stringify(times(30, Number));
  await search(app, "cel", `${many}.all(a, ${many}.all(b, a + b >= 0)) && offset == 39999`);
  await expect.poll(shown(app, "Offset")).toEqual(["39,999"]);
  await app.button("Stop").click();
  await expect(status).toContainText(/^Stopped at \d\d?%: 1 match/);
});

test("aborted records show only when asked for, and are marked", async ({ app, kafka }) => {
  await kafka.createTopic("undone");
  await kafka.abort("undone", "taken back");
  await kafka.produce("undone", 1);

  await app.openWhenSampled("topics", "undone", "/messages");
  await expect(async () => {
    await app.button("Refresh").click();
    expect(await shown(app, "Value")()).toEqual(["a message"]);
  }).toPass();
  await app.field("Show aborted").click();
  await expect.poll(shown(app, "Value")).toEqual(["a message", "abortedtaken back"]);
});

test("a tail pauses without loss, and counts what it skips", async ({ app, kafka }) => {
  const send = (value) => kafka.producer.send({ topic: "tailed", messages: [{ value }] });
  await fill(kafka, "tailed", [{ value: "before" }]);
  const card = app.card("New messages");

  await app.openWhenSampled("topics", "tailed", "/messages");
  await app.button("Tail").click();
  await expect(card).toContainText("Following");
  await send("first");
  await expect.poll(shown(app, "Value")).toEqual(["first"]);
  await app.button("Pause").click();
  await send("meanwhile");
  await expect(card).toContainText("1 receivedPaused");
  await app.button("Resume").click();
  await expect.poll(shown(app, "Value")).toEqual(["meanwhile", "first"]);

  await kafka.produce("tailed", 900);
  await expect(card).toContainText("102 received800 skipped");
  expect((await shown(app, "Offset")())[0]).toBe("902");
});

test("one click on a stalled group opens the record that it is stuck on", async ({ app, page, kafka }) => {
  await fill(kafka, "poisoned", [{ value: "fine" }]);
  await kafka.abort("poisoned", "taken back");
  await kafka.producer.send({ topic: "poisoned", messages: [{ value: "poison" }, { value: "later" }] });
  await (await kafka.join("choking", "poisoned")).commit(0, 1);

  await app.openWhenSampled("groups", "choking");
  await app.link("Open the record that it is stuck on").click();
  await expect(app.card("Value").locator("pre")).toHaveText("poison");
  await expect(page.getByText("This is the record that choking reads next from offset 1.")).toBeVisible();
});
