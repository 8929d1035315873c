import { text } from "node:stream/consumers";
import { expect, test } from "../support/fixtures";

test.use({ failingRequests: true });

test("complete a query, run it, chart it, export it and find it in the history", async ({
  app,
  kafka,
  page,
}) => {
  await kafka.createTopic("takings");
  const values = ['"<b>Oslo</b>","cents":9007199254740992', '"<b>Oslo</b>","cents":1', '"Lima","cents":5'];
  const messages = values.map((fields) => ({ value: `{"city":${fields}}` }));
  await kafka.producer.send({ topic: "takings", messages });
  await app.openWhenSampled("topics", "takings");
  await app.open("sql");
  const editor = page.getByRole("textbox", { name: "Query" });
  async function pick(typed, option) {
    await editor.pressSequentially(typed);
    await page.getByRole("listbox").getByRole("option", { name: option, exact: true }).click();
  }
  await pick("FROM taki", "takings");
  await pick(" SELECT value->>'ci", "city");
  await page.keyboard.insertText(" AS city, sum((value->>'cents')::BIGINT) AS cents GROUP BY 1 ORDER BY 2");
  const sql = await editor.textContent();
  await editor.press("Control+Enter");

  const result = app.card("Result");
  await expect(result.locator("td")).toHaveText(["Lima", "5", "<b>Oslo</b>", "9007199254740993"]);
  await expect(result).toContainText("takings: 3 messages read");
  await page.getByRole("radio", { name: "Chart" }).click();
  await expect(result.locator("svg").getByText("Lima")).toBeVisible();
  const [file] = await Promise.all([page.waitForEvent("download"), app.choose("Export", "JSON Lines")]);
  expect([file.suggestedFilename(), await text(await file.createReadStream())]).toEqual([
    "query.jsonl",
    '{"city":"Lima","cents":5}\n{"city":"<b>Oslo</b>","cents":9007199254740993}\n',
  ]);

  await app.open("sql");
  await app.choose("History", sql);
  await expect(editor).toHaveText(sql);
});

test("a mistake is shown, a cut result says so, and a long query can be stopped", async ({ app, page }) => {
  await app.open("sql");
  async function run(sql) {
    await page.getByRole("textbox", { name: "Query" }).fill(sql);
    await app.button("Run").click();
  }
  await run("SELECT nothing");
  await expect(page.getByText(/column "nothing" was not found/i)).toBeVisible();
  await run("SELECT sum(hash(range)) FROM range(1000000000000)");
  await app.button("Stop").click();
  await run("FROM range(1001)");
  await expect(page.getByText("The result was cut after 1,000 rows.")).toBeVisible();
});
