import { readFile } from "node:fs/promises";
import { expect, test } from "../support/fixtures";

const CARD = "4111222233334444";

test.use({ failingRequests: true });

test("a rule keeps a field out of all that the browser gets, until it is deleted", async ({
  app,
  page,
  kafka,
}) => {
  const { api } = app.osprey;
  const where = { cluster: app.cluster, topic: "cards" };
  const fields = [
    { name: "id", type: "long" },
    { name: "cardNumber", type: "string" },
  ];
  const schema = JSON.stringify({ type: "record", name: "Payment", fields });
  const [value, hidden] = [CARD, "•••"].map((cardNumber) => JSON.stringify({ id: 1, cardNumber }));
  await kafka.createTopic("cards");
  await api.schemas.register({ cluster: app.cluster, subject: "cards-value", schema });
  await api.transfers.produce({ ...where, value, valueFormat: "schema" });
  const broken = { value: value.slice(0, -2), headers: { error: `Failed on ${value}` } };
  await kafka.producer.send({ topic: "cards", messages: [{ value }, broken] });
  const values = () => app.column(page.getByRole("table"), "Value");

  await app.open("/settings/masking");
  await app.button("New masking rule").click();
  await app.field("Topics").fill("card*");
  await app.field("Fields").fill("card_number pin");
  await app.button("Save").click();
  await expect(app.dialog).toContainText("must have commas between the names");
  await app.field("Fields").fill("card_number, pin");
  await app.button("Save").click();
  await expect(app.row("card*")).toContainText("card_number, pin");

  const received = [];
  await page.route(/\/topics\/cards/, async (route) => {
    const response = await route.fetch();
    received.push(await response.text());
    await route.fulfill({ response });
  });
  await app.openWhenSampled("topics", "cards", "/messages?from=earliest");
  await expect.poll(values).toEqual([`masked${hidden}`, `masked${hidden}`, "masked•••"]);
  await app.field("Value format").selectOption("hex");
  await expect.poll(values).toEqual(["masked•••", "masked•••", "masked•••"]);
  await app.open("topics/cards/messages?search=41112");
  await expect(app.card("Matches")).toContainText("Done: 0 matches in 3 messages");
  await app.open("topics/cards/messages/0/2");
  await expect(app.card("Headers")).toContainText("error•••");
  await app.open("topics/cards/messages/0/0");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    app.button("Download the value").click(),
  ]);
  expect(await readFile(await download.path(), "utf8")).toBe(hidden);
  await page.unrouteAll({ behavior: "wait" });
  expect(received.join()).toContain("cardNumber");
  expect(received.join()).not.toMatch(new RegExp(`${CARD}|${Buffer.from(CARD).toString("hex")}`));

  await app.open("/settings/masking");
  await app.button("Delete the rule for card*").click();
  await app.button("Delete rule").click();
  await expect(page.getByText("Nothing is masked.")).toBeVisible();
  await app.open("topics/cards/messages/0/0");
  await expect(app.card("Value")).toContainText(CARD);
  await page.getByRole("link", { name: /^Schema \d+$/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("cards-value");
});
