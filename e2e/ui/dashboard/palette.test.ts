import { expect, test } from "../support/fixtures";

test("the palette finds names on the server, the exact one first", async ({ app, page, kafka }) => {
  const others = Array.from({ length: 60 }, (_, index) => ({
    topic: `a-parcels-${index}`,
    numPartitions: 1,
  }));
  await kafka.admin.createTopics({ topics: others, waitForLeaders: false });
  await kafka.createTopic("parcels");
  await kafka.leaveCommit("parcels/收件 reader", "parcels", 0);
  await app.openWhenSampled("groups", "parcels/收件 reader");
  const heading = page.getByRole("heading", { level: 1 });

  await app.button("Jump to…").click();
  await page.getByRole("combobox").fill("PARCELS");
  await expect(app.dialog).toContainText("53 more");
  await page.keyboard.press("Escape");
  await expect(app.button("Jump to…")).toBeFocused();

  for (const [typed, title] of [
    ["parcels", "parcels"],
    ["收件", "parcels/收件 reader"],
    ["broker 0", "Broker 0"],
    ["audit", "Osprey settings"],
  ]) {
    await app.jump(`${typed}\n`);
    await expect(heading).toHaveText(title);
  }

  await app.jump("parcels");
  const selected = page.getByRole("option", { selected: true });
  await expect(app.dialog).toContainText("53 more");
  await expect(selected).toContainText(/^parcels/);
  await page.keyboard.press("ArrowDown");
  await expect(selected).toContainText("a-parcels-0");
  await page.keyboard.press("Enter");
  await expect(heading).toHaveText("a-parcels-0");

  await app.jump("no such thing\n");
  await expect(app.dialog).toContainText("Nothing matches.");
  await kafka.admin.deleteTopics({ topics: others.map(({ topic }) => topic) });
});

test("an action asks for its topic or group, and opens the page's own dialog", async ({
  app,
  page,
  kafka,
}) => {
  await kafka.createTopic("dispatches");
  await kafka.produce("dispatches", 5);
  const member = await kafka.join("dispatcher", "dispatches");
  await member.consume(2);
  await app.openWhenSampled("groups", "dispatcher");
  await expect(app.card("Members")).toContainText("browser-test");

  await app.jump("reset offsets\n");
  await expect(page.getByRole("combobox")).toHaveValue("dispatcher");
  await page.keyboard.press("Enter");
  await expect(app.toast(/dispatcher has members on/)).toBeVisible();

  await member.leave();
  await expect(app.card("Members")).toContainText("The group has no members.");
  await app.jump("reset offsets\n");
  await expect(page.getByRole("combobox")).toHaveValue("dispatcher");
  await page.keyboard.press("Enter");
  await expect(app.dialog).toContainText("Choose where dispatcher goes on reading.");
  await app.button("Cancel").click();

  await app.jump("produce\n");
  await page.getByPlaceholder("Which topic?").fill("dispatches");
  await page.keyboard.press("Enter");
  await expect(app.dialog).toContainText("It goes to dispatches");
  await expect(page).toHaveURL(/dispatches\/messages$/);
});

test("a narrowed viewer is offered only what they may see and do", async ({ app, page, kafka }) => {
  await kafka.createTopic("vault-open");
  await kafka.createTopic("vault-shut");
  await app.openWhenSampled("topics", "vault-shut");
  const [user, password] = ["vault-viewer", "a password for the vault"];
  await app.osprey.api.users.create({ user, password, grants: [{ role: "viewer", topics: "vault-open" }] });
  await page.goto("about:blank");
  await app.signIn(user, password);
  await app.open();
  const options = page.getByRole("option");

  await app.jump("");
  await expect(options.filter({ hasText: /^(Topics|New API token)$/ })).toHaveCount(2);
  await expect(options.filter({ hasText: /Create topic|Produce|Browse|Brokers|Users|SQL/ })).toHaveCount(0);
  await page.keyboard.type("vault");
  await expect(options).toHaveText([/^vault-open/]);
  await app.osprey.api.users.delete({ user }).finally(() => page.goto("about:blank"));
});
