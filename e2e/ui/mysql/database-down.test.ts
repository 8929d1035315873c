import { startMariaDb } from "@/e2e/support/mariadb";
import { expect, test } from "../support/fixtures";
import { Traffic } from "../support/traffic";

test.use({ failingRequests: true });

test("while the database is down, pages say so and stay live", async ({ launch, page }) => {
  const mariaDb = await startMariaDb();
  try {
    const app = await (await launch({ env: { DATABASE_URL: await mariaDb.newDatabase() } })).signIn();
    const notice = page.getByText("The database is not answering.", { exact: true });
    await app.open("topics");

    await mariaDb.kill();
    await expect(notice).toBeVisible();
    await Traffic.during(app.osprey.bootstrapServers, (kafka) => kafka.createTopic("meanwhile", 3));
    await app.link("meanwhile").click();
    await expect(app.stat("Partitions")).toHaveText("3");

    await mariaDb.start();
    await expect(notice).toBeHidden();
  } finally {
    await mariaDb.stop();
  }
});
