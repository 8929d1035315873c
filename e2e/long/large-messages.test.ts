import { stat } from "node:fs/promises";
import { chromium, expect } from "@playwright/test";
import { afterAll, beforeAll, test } from "vitest";
import which from "which";
import { writeOrders } from "@/e2e/support/orders";
import { startOsprey } from "@/e2e/support/osprey";
import { usage } from "@/e2e/support/usage";
import { Dashboard } from "@/e2e/ui/support/dashboard";
import { Traffic } from "@/e2e/ui/support/traffic";

const PATIENT = { timeout: 600_000 };
/** The topics hold 2 GB and 300 MB. */
const MAX_GROWTH_MB = 250;
const MAX_PAGE_HEAP_MB = 100;
const MAX_PAGE_CPU_SECONDS = 10;

let osprey;
let browser;

beforeAll(async () => {
  osprey = await startOsprey({ args: ["--sample-interval", "2s"] });
  browser = await chromium.launch({ executablePath: which.sync("chromium", { nothrow: true }) ?? undefined });
});
afterAll(() => Promise.all([osprey?.stop(), browser?.close()]));

/** Holds the page to a budget of its own thread's CPU, which does not depend on what else the machine does. */
async function onPage(use) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(PATIENT.timeout);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  await use(await new Dashboard(page, osprey, "local").signIn());
  const { metrics } = await devTools.send("Performance.getMetrics");
  const { TaskDuration, JSHeapUsedSize } = Object.fromEntries(
    metrics.map(({ name, value }) => [name, value]),
  );
  console.log(`The page took ${TaskDuration.toFixed(1)} s of CPU and ${Math.round(JSHeapUsedSize / 1e6)} MB`);
  expect(TaskDuration).toBeLessThan(MAX_PAGE_CPU_SECONDS);
  expect(JSHeapUsedSize / 1e6).toBeLessThan(MAX_PAGE_HEAP_MB);
  await page.close();
}

async function expectFlatMemory(work) {
  const before = usage(osprey.pid()).residentMb;
  let peak = before;
  const watch = setInterval(() => (peak = Math.max(peak, usage(osprey.pid()).residentMb)), 50);
  await work().finally(() => clearInterval(watch));
  console.log(`Osprey grew from ${Math.round(before)} MB to at most ${Math.round(peak)} MB`);
  expect(peak - before).toBeLessThan(MAX_GROWTH_MB);
}

async function search(app, by, text) {
  await app.field("Search by").selectOption(by);
  await app.field("Search for").fill(text);
  await app.button("Search").click();
}

test("a topic of 10 million messages is browsed and searched in flat memory", async () => {
  await writeOrders(osprey.bootstrapServers, "many", 10_000_000);

  await onPage(async (app) => {
    await app.open("topics/many/messages");
    await expect(app.page.getByRole("row")).toHaveCount(51, PATIENT);
    await expectFlatMemory(async () => {
      await search(app, "contains", "lighthouse");
      await expect(app.card("Matches")).toContainText("Done: 10 matches in 10,000,000 messages", PATIENT);
      // Nothing here can be ruled out by its bytes, so every message is decoded.
      await search(app, "cel", "value.id == 3");
      await expect(app.card("Matches")).toContainText("Done: 1 match in 10,000,000 messages", PATIENT);
      await search(app, "contains", "sku");
      await expect(app.card("Matches")).toContainText("A full page: 200 matches", PATIENT);
    });
  });
});

test("messages of 10 MB are listed, searched, opened and downloaded in flat memory", async () => {
  const lines = Array.from({ length: 100_000 }, (_, line) => ({ line, text: "x".repeat(76) }));
  const largeValue = (index) => JSON.stringify({ lines, last: `end-${index}` });
  await Traffic.during(osprey.bootstrapServers, async (kafka) => {
    await kafka.createTopic("large", 1, { "max.message.bytes": "11000000" });
    for (let index = 0; index < 30; index++) {
      await kafka.producer.send({ topic: "large", messages: [{ value: largeValue(index) }] });
    }
  });
  expect(largeValue(7).length).toBeGreaterThan(10_000_000);

  await onPage((app) =>
    expectFlatMemory(async () => {
      await app.openWhenSampled("topics", "large", "/messages");
      await expect(app.page.getByRole("row")).toHaveCount(31, PATIENT);
      await search(app, "contains", "end-7");
      await expect(app.card("Matches")).toContainText("Done: 1 match in 30 messages", PATIENT);
      await app.page.getByRole("table").getByRole("button").click();
      await expect(app.card("Value")).toContainText("This is only the start.", PATIENT);
      const [download] = await Promise.all([
        app.page.waitForEvent("download"),
        app.button("Download the value").click(),
      ]);
      expect((await stat(await download.path())).size).toBe(largeValue(7).length);
    }),
  );
});
