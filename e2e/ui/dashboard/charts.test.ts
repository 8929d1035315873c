import { text } from "node:stream/consumers";
import { expect, test } from "../support/fixtures";

test("charts share a crosshair and a zoom, mark an edit, and export what they show", async ({
  app,
  page,
  kafka,
}) => {
  await kafka.createTopic("charted");
  await kafka.produce("charted", 64);
  await kafka.leaveCommit("chart-reader", "charted", 22);
  await app.openWhenSampled("topics", "charted");
  await app.osprey.api.topics.updateConfigs({
    cluster: app.cluster,
    topic: "charted",
    set: { "segment.ms": "1d" },
  });
  const [throughput, lag] = [app.card("Throughput"), app.card("Lag")];
  await expect(lag.locator("header b")).toHaveText("42");
  await expect(lag.locator("[data-mark=config-edit]")).toBeVisible();

  const { x, y, width, height } = await throughput.getByRole("application").boundingBox();
  await page.mouse.move(x + width - 18, y + height / 2, { steps: 3 });
  await expect(lag.getByRole("status")).toContainText("Lag42");

  await page.mouse.down();
  await page.mouse.move(x + width / 3, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await expect(page).toHaveURL(/from=\d+&to=\d+/);
  const zoom = new URL(page.url()).searchParams;

  const downloading = page.waitForEvent("download");
  await app.link("Export as CSV").click();
  const [header, ...rows] = (await text(await (await downloading).createReadStream())).trim().split(/\r?\n/);
  const times = rows.map((row) => Date.parse(row.split(",")[0]));
  expect(header).toMatch(/lag/);
  expect(rows.some((row) => row.split(",").includes("42"))).toBe(true);
  expect(Math.min(...times)).toBeGreaterThanOrEqual(Number(zoom.get("from")));
  expect(Math.max(...times)).toBeLessThanOrEqual(Number(zoom.get("to")));

  await page.getByRole("radio", { name: "30 d" }).click();
  await expect(page).toHaveURL(/charted\?range=30d$/);
  await expect(lag.getByText(/^[A-Z][a-z]{2} \d+$/).nth(2)).toBeVisible();
  await page.goBack();
  await expect(page).toHaveURL(/from=\d+&to=\d+/);
});

test("the wall display has no navigation, and stays live", async ({ app, page, kafka }) => {
  await app.open();
  await app.link("Wall display").click();
  await expect(page.getByRole("navigation")).toHaveCount(0);

  await kafka.createTopic("on-the-wall");
  await kafka.produce("on-the-wall", 5_000);
  await kafka.leaveCommit("wall-reader", "on-the-wall", 679);

  await expect(app.row("wall-reader")).toContainText("4,321");
  await app.link("Leave the wall display").click();
  await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();
});
