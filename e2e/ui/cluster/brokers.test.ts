import { expect, test } from "../support/fixtures";

test("a broker shows its address, its largest topic and its settings", async ({ app, page, kafka }) => {
  await kafka.createTopic("bulky", 3);
  await kafka.produce("bulky", 20_000);
  const [{ nodeId, host, port }] = (await kafka.admin.describeCluster()).brokers;

  await app.open("brokers");
  await expect(app.row(`Broker ${nodeId}`)).toContainText(`${host}:${port}`);
  await app.link(`Broker ${nodeId}`).click();
  await expect(app.card("Largest topics").getByRole("link").first()).toHaveText("bulky");
  await expect(app.card("Log folders")).toContainText(/\d+% full/);

  await app.link("Settings").click();
  await app.field("Search settings").fill("log.segment.bytes");
  await expect(app.field("log.segment.bytes")).toHaveAccessibleDescription(/^1,073,741,824 bytes/);

  await app.open("brokers/404");
  await expect(page.getByText("There is no broker 404.")).toBeVisible();
});
