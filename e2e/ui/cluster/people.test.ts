import { readFile } from "node:fs/promises";
import { apiClient } from "@/e2e/support/osprey";
import { Dashboard } from "../support/dashboard";
import { expect, test } from "../support/fixtures";

test.use({ failingRequests: true });

const [USER, PASSWORD] = ["payments-operator", "a password for payments"];

test("an admin adds a narrowed user, who sees only their part until they are disabled", async ({
  app,
  kafka,
  browser,
  page,
}) => {
  await kafka.createTopic("people-payments");
  await kafka.createTopic("people-ledger");
  await kafka.createTopic("people-salaries");
  await app.openWhenSampled("topics", "people-salaries");

  await app.open("/settings/users");
  await app.button("Disable admin").click();
  await app.button("Disable").click();
  await expect(app.dialog).toContainText("This would leave nobody who can manage users.");
  await app.button("Cancel").click();
  await app.button("Add user").click();
  await app.field("User name").fill(USER);
  await app.field("Password").fill(PASSWORD);
  await app.field("Role").selectOption("Operator");
  await app.field("Topics").fill("people-pay*");
  await app.field("May read message content").check();
  await app.button("Add a grant").click();
  await app.field("Topics").last().fill("people-ledger");
  await app.button("Save").click();
  await expect(app.row(USER)).toContainText("topics people-pay*");

  const theirs = new Dashboard(await browser.newPage(), app.osprey, app.cluster);
  await theirs.open("topics");
  await theirs.field("User name").fill(USER);
  await theirs.field("Password").fill(PASSWORD);
  await theirs.button("Sign in").click();
  await expect(theirs.page.getByRole("row").getByRole("link")).toHaveText([
    "people-ledger",
    "people-payments",
  ]);
  await expect(theirs.link("Brokers")).toBeHidden();
  await theirs.open();
  await expect(theirs.stat("Topics")).toHaveText("2");
  await theirs.open("topics/people-ledger/messages");
  await expect(
    theirs.page.getByText(/permission to read the message content of people-ledger/),
  ).toBeVisible();
  await theirs.open("topics/people-ledger/configs");
  await expect(
    theirs.page.getByTitle("This needs the operator role on the topic people-ledger.").first(),
  ).toBeDisabled();
  await theirs.open("topics/people-salaries");
  await expect(
    theirs.page.getByText("This needs the viewer role on the topic people-salaries.").first(),
  ).toBeVisible();

  await theirs.open("/settings/tokens");
  await expect(theirs.link("Users")).toBeHidden();
  await theirs.button("New token").click();
  await theirs.field("Name").fill("deploy");
  await theirs.field("Role").selectOption("Operator");
  await theirs.button("Create token").click();
  const secret = await theirs.card("Your new token").locator("pre").textContent();
  const script = apiClient(app.osprey.url, { authorization: `Bearer ${secret}` });
  const remove = (topic: string) =>
    script.topics.delete({ cluster: app.cluster, topic }).catch(({ code }) => code);
  expect(await remove("people-ledger")).toBe("TOPIC_OUT_OF_SCOPE");
  await remove("people-payments");
  await expect.poll(() => kafka.admin.listTopics()).not.toContain("people-payments");
  expect(await kafka.admin.listTopics()).toContain("people-ledger");

  await app.button(`Disable ${USER}`).click();
  await app.button("Disable").click();
  await expect(theirs.page).toHaveURL(/\/sign-in/);
  expect(await remove("people-payments")).toBe("UNAUTHORIZED");
  await theirs.page.close();

  await app.link("API tokens").click();
  await app.button("Revoke deploy").click();
  await app.button("Revoke").click();
  await expect(app.toast("The token is revoked.")).toBeVisible();
  await expect(app.row("deploy")).toBeHidden();

  await app.link("Audit log").click();
  await app.field("Search the audit log").fill(`user.update ${USER}`);
  await expect(page.getByText("1 entry")).toBeVisible();
  await app.button("Details of user.update").click();
  await expect(app.card("Before")).toContainText('"disabled": false');
  await expect(app.card("After")).toContainText('"disabled": true');
  await page.keyboard.press("Escape");
  await app.field("Search the audit log").fill(`TOPIC.DELETE ${USER}`);
  await app.field("Outcome").selectOption("Denied");
  await expect(page.locator("tbody tr")).toHaveText([/token:deploy.*people-ledger.*Denied/]);
  const [download] = await Promise.all([page.waitForEvent("download"), app.link("JSON Lines").click()]);
  expect(JSON.parse(await readFile(await download.path(), "utf8"))).toMatchObject({ name: "people-ledger" });
  await app.field("To").fill("2020-01-01");
  await expect(page.getByText("0 entries")).toBeVisible();

  await app.link("Users").click();
  await app.button(`Delete ${USER}`).click();
  await app.button("Delete").click();
  await expect(app.toast("The user is deleted.")).toBeVisible();
  await expect(app.row(USER)).toBeHidden();
});
