import { freePort } from "@/e2e/support/network";
import { startMailServer, startReceiver } from "@/e2e/support/receivers";
import { expect, test as withFixtures } from "../support/fixtures";
import { Traffic } from "../support/traffic";

const serving =
  (start) =>
  async ({ page: _ }, use) => {
    const server = await start();
    await use(server);
    await server.stop();
  };

const test = withFixtures.extend({ webhook: serving(startReceiver), mail: serving(startMailServer) });

async function addChannel(app, name, type, fields) {
  await app.button("New channel").click();
  await app.field("Name").fill(name);
  await app.field("Type").selectOption(type);
  if (type === "Email") await app.field("Encryption").selectOption("None");
  for (const [label, value] of Object.entries(fields)) await app.field(label).fill(String(value));
  await app.button("Save").click();
  await expect(app.button(`Test ${name}`)).toBeVisible();
}

test("a new rule fires on a stalled consumer, reaches a webhook and a mailbox, and resolves", async ({
  launch,
  page,
  webhook,
  mail,
}) => {
  const app = await (await launch()).signIn();
  await Traffic.during(app.osprey.bootstrapServers, async (kafka) => {
    await kafka.createTopic("payments");
    const consumer = await kafka.join("ledger", "payments");
    await app.open();
    await expect(page.getByText(/rules have no channel/)).toBeVisible();
    await app.link("Set up a channel").click();
    const { host, port, username, password, from } = mail.settings;
    await addChannel(app, "Pager", "Webhook", { Address: webhook.url });
    await addChannel(app, "Team", "Email", {
      "SMTP server": host,
      Port: port,
      "User name": username,
      Password: password,
      From: from,
      To: "ann@example.com; bo@example.com",
    });

    await app.link("Rules").click();
    await app.button("New rule").click();
    await app.field("Name").fill("Ledger is late");
    await app.field("Alert on").selectOption("Time lag");
    await app.field("Further behind than").fill("2");
    await expect(app.field("Further behind than")).toHaveAccessibleDescription(/with its unit/);
    await app.field("Further behind than").fill("2s");
    await app.field("For at least").fill("0");
    await app.field("Groups").fill("led*");
    await app.button("Save").click();
    await expect(app.row("Ledger is late")).toContainText("Quiet");

    await kafka.produce("payments", 30);
    await consumer.consume(10);
    await app.open("/alerts");
    const alert = (card) => app.card(card).getByRole("listitem").filter({ hasText: "Ledger is late" });
    await expect(alert("Firing")).toContainText(/ledger is [\d.]+ s behind/);

    const notified = (state) =>
      webhook
        .bodies()
        .flatMap((body) => body[state])
        .filter(({ ruleName }) => ruleName === "Ledger is late");
    await expect.poll(() => notified("firing")).toMatchObject([{ name: "ledger", cluster: "local" }]);
    await expect.poll(() => mail.mails[0]?.raw).toContain("Ledger is late");
    expect(mail.mails[0].to).toEqual(["ann@example.com", "bo@example.com"]);

    await page.goto(notified("firing")[0].url);
    await expect(app.stat("Lag")).toHaveText("20");
    await expect(page.getByTitle("Reset the zoom")).toBeVisible();

    await consumer.consume(20);
    await app.open("/alerts");
    await expect(alert("Past alerts")).toContainText("resolved after");
    await expect(app.card("Firing")).toContainText("No alert is firing.");
    await expect.poll(() => notified("resolved")).toHaveLength(1);
    await expect.poll(() => mail.mails.at(-1).raw).toContain("RESOLVED");
    expect(notified("firing")).toHaveLength(1);

    await app.link("Rules").click();
    await app.button("Edit Ledger is late").click();
    await app.button("Preview").click();
    await expect(app.dialog).toContainText("It would have fired 1 alert");
  });
});

test("a channel can be tested, renamed and deleted, and the log says how each delivery went", async ({
  app,
  page,
  webhook,
}) => {
  await app.open("/alerts/channels");
  await addChannel(app, "Pulse", "Heartbeat", { Address: `${webhook.url}/a-secret-token` });
  await addChannel(app, "Nowhere", "Slack", { Address: `http://127.0.0.1:${await freePort()}/hook` });

  await app.button("Test Nowhere").click();
  await expect(app.toast(/The test did not reach Nowhere/)).toBeVisible();
  // Alerts that other tests left firing go to this channel too.
  const delivery = app.card("Delivery log").getByRole("row", { name: /Nowhere.*Test: this channel works/ });
  await expect(delivery).toContainText("Failed");

  await app.button("Edit Pulse").click();
  await app.field("Name").fill("Watchdog");
  await app.button("Save").click();
  await app.button("Test Watchdog").click();
  await expect(app.toast("The test reached Watchdog.")).toBeVisible();
  expect(webhook.requests.at(-1).url.pathname).toBe("/a-secret-token");
  await page.reload();
  expect(await page.content()).not.toContain("a-secret-token");

  await app.ready();
  for (const name of ["Nowhere", "Watchdog"]) {
    await app.button(`Delete ${name}`).click();
    await app.button("Delete channel").click();
  }
  await expect(page.getByText("There are no channels yet.")).toBeVisible();
});

test("silencing an alert silences that group alone, whatever its name, until the silence is ended", async ({
  app,
  kafka,
}) => {
  await kafka.createTopic("noisy");
  await kafka.produce("noisy", 50);
  const [odd, plain] = ["!noisy, *", "noisy-too"];
  await Promise.all([odd, plain].map((group) => kafka.leaveCommit(group, "noisy", 1)));
  await app.osprey.api.alertRules.create({
    name: "Noise",
    type: "lag",
    names: "*noisy*",
    threshold: 5,
    durationSeconds: 0,
  });
  await app.open("/alerts");
  const alert = (group) =>
    app
      .card("Firing")
      .getByRole("listitem")
      .filter({ hasText: `${group} has 49 messages` });

  await alert(odd).getByRole("button", { name: "Silence" }).click();
  await app.field("Comment").fill("planned work");
  await app.dialog.getByRole("button", { name: "Silence" }).click();
  await expect(alert(odd)).toContainText("Silenced");
  await expect(alert(plain).getByRole("button", { name: "Silence" })).toBeVisible();

  await app.link("Silences").click();
  await app.row("planned work").getByRole("button", { name: "End now" }).click();
  await expect(app.page.getByText("Nothing is silenced.")).toBeVisible();

  await app.link("Rules").click();
  await app.button("Delete Noise").click();
  await app.button("Delete rule").click();
  await expect(app.toast("The rule is deleted.")).toBeVisible();
  await app.open("/alerts");
  await expect(app.card("Past alerts")).toContainText("as its rule changed");
});
