import { expect, test } from "../support/fixtures";
import { Traffic } from "../support/traffic";

test("the empty overview offers client settings and a demo, which can be stopped and removed", async ({
  launch,
}) => {
  const app = await (await launch()).signIn();
  await app.open();
  await expect(app.card("Connect a client")).toContainText(/bootstrap\.servers=\S+:\d+/);

  await app.button("Start the demo").click();
  await expect(app.stat("Messages in")).toHaveText(/^[1-9][\d.,]*( k)?\/s$/);
  await expect(app.card("Most lagging groups").getByRole("row").nth(2)).toBeVisible();

  await app.choose("Demo running", "Stop the traffic");
  await expect(app.stat("Messages in")).toHaveText("0/s");

  await Traffic.during(app.osprey.bootstrapServers, async (kafka) => {
    await kafka.createTopic("mine");
    await app.choose("Demo stopped", "Remove the demo");
    await app.button("Remove the demo").click();
    await expect(app.toast("The demo is removed.")).toBeVisible();
    expect((await kafka.admin.listTopics()).filter((name) => !name.startsWith("__"))).toEqual(["mine"]);
    expect(await kafka.groups()).toEqual([]);
  });
});
