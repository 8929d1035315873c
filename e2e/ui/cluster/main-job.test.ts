import { Dashboard } from "../support/dashboard";
import { expect, test } from "../support/fixtures";

test("sign in, watch a real consumer's lag fall, and change its topic's retention", async ({
  page,
  site,
  kafka,
}) => {
  await kafka.createTopic("invoices", 2);
  await kafka.produce("invoices", 700, { partition: 0 });
  const consumer = await kafka.join("invoice-mailer", "invoices");
  await consumer.consume(123);
  await consumer.commit(1, 0);
  await kafka.produce("invoices", 300, { partition: 1 });

  const app = new Dashboard(page, site.osprey, site.cluster);
  await app.open("groups");
  await app.fillSignIn();
  await app.link("invoice-mailer").click();

  const partitions = app.card("Partitions");
  await expect(app.stat("Lag")).toHaveText("877");
  expect(await app.column(partitions, "Committed")).toEqual(["123", "0"]);
  expect(await app.column(partitions, "Log end")).toEqual(["700", "300"]);
  expect(await app.column(partitions, "Lag")).toEqual(["577", "300"]);
  await expect(app.card("Members")).toContainText("browser-test");
  await expect(app.card("Members")).toContainText("invoices [0, 1]");

  await consumer.consume(500);
  await expect(app.stat("Lag")).toHaveText("377");
  await consumer.consume(377);
  await expect(app.stat("Lag")).toHaveText("0");
  await expect(app.card("Status")).toContainText("Caught up");

  await partitions.getByRole("link", { name: "invoices" }).first().click();
  await app.link("Settings").click();
  await app.field("retention.ms").fill("3d");
  await app.button("Review and save").click();
  await expect(app.dialog.getByRole("deletion")).toContainText("604,800,000 ms");
  await expect(app.dialog.getByRole("insertion")).toContainText("259,200,000 ms");
  await app.button("Save").click();

  await expect(app.toast("1 setting is saved.")).toBeVisible();
  await expect(app.field("retention.ms")).toHaveValue("3 d");
  await expect.poll(() => kafka.overrides("invoices")).toEqual({ "retention.ms": "259200000" });
});
