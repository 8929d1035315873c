import { freePort } from "@/e2e/support/network";
import { startOsprey } from "@/e2e/support/osprey";
import { expect, test } from "../support/fixtures";
import { Traffic } from "../support/traffic";

test.use({ failingRequests: true });

test("the switcher leads to other clusters, and one that dies keeps its last figures, labelled", async ({
  launch,
  page,
}) => {
  const other = await startOsprey({ pages: false });
  try {
    await Traffic.during(other.bootstrapServers, (kafka) => kafka.createTopic("elsewhere"));
    const closed = `127.0.0.1:${await freePort()}`;
    const app = await launch({
      args: ["--cluster", `staging=${other.bootstrapServers}`, "--cluster", `typo=${closed}`],
    });
    await app.signIn();
    await app.open("topics");
    await expect(page.getByText("There are no topics yet.")).toBeVisible();

    await app.choose("Switch cluster", "typo");
    await expect(page.getByText(`Nothing is listening at ${closed}.`).first()).toBeVisible();

    await app.choose("Switch cluster", "staging");
    await expect(app.link("elsewhere")).toBeVisible();
    await expect(page.getByText("Live", { exact: true })).toBeVisible();

    await other.kill("SIGKILL");
    await expect(page.getByText(/staging has not answered since/)).toBeVisible();
    await expect(page.getByText("Stale", { exact: true })).toBeVisible();
    await app.link("elsewhere").click();
    await expect(app.stat("Partitions")).toHaveText("1");

    await other.start();
    await expect(page.getByText("Live", { exact: true })).toBeVisible();
  } finally {
    await other.stop();
  }
});

test("a page outlives a restart of Osprey, and its chart keeps the past with a gap", async ({
  launch,
  page,
}) => {
  const app = await (await launch()).signIn();
  await Traffic.during(app.osprey.bootstrapServers, (kafka) => kafka.createTopic("steady"));
  await app.open();
  const line = app.card("Throughput").locator(".recharts-area-curve").first();
  await expect(line).toHaveAttribute("d", /^M[^M]+L[^M]+$/);

  await app.osprey.kill("SIGTERM");
  await expect(page.getByText("Osprey is not answering.")).toBeVisible();
  await expect(app.stat("Topics")).toHaveText("1");

  await app.osprey.start();
  await expect(page.getByText("Osprey is not answering.")).toBeHidden();
  await expect(line).toHaveAttribute("d", /^M[^M]+L[^M]+M/);
});
