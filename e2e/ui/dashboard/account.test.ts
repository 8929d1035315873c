import { readFile } from "node:fs/promises";
import { expect, test } from "../support/fixtures";

test.use({ failingRequests: true });

test("sign in with the first password, change it, and sign out", async ({ launch, page }) => {
  const app = await launch({ env: { OSPREY_ADMIN_PASSWORD: "" } });
  const first = (await readFile(`${app.osprey.dataDir}/admin-password`, "utf8")).trim();

  await app.open("topics?sort=-size");
  await app.fillSignIn("not the password");
  await expect(page.getByText("The user name or the password is wrong.")).toBeVisible();
  await app.fillSignIn(first);
  await expect(page).toHaveURL(/\/clusters\/local\/topics\?sort=-size$/);

  await app.ready();
  await app.button("Choose your own").click();
  await app.field("Current password").fill("not the password");
  await app.field("New password").fill("a better password");
  await app.field("New password again").fill("a bitter password");
  await expect(app.button("Change password")).toBeDisabled();
  await app.field("New password again").fill("a better password");
  await app.button("Change password").click();
  await expect(app.dialog).toContainText("The current password is wrong.");
  await app.field("Current password").fill(first);
  // The old session is over before the new one arrives, and a poll may fall in between.
  await page.route("**/auth/password", async (route) => {
    const refused = page.waitForResponse((response) => response.status() === 401);
    const headers = await route.request().allHeaders();
    const answer = await fetch(route.request().url(), {
      method: route.request().method(),
      headers,
      body: route.request().postData(),
    });
    await (await refused).finished();
    await page.waitForResponse((response) => response.status() === 401);
    await route.fulfill({ headers: Object.fromEntries(answer.headers), body: await answer.text() });
  });
  await app.button("Change password").click();
  await expect(app.toast("The password is changed.")).toBeVisible();
  await expect(app.button("Choose your own")).toBeHidden();

  await app.choose("Account", "Sign out");
  await expect(page).toHaveURL(/\/sign-in$/);
  await app.open("/sign-in?next=//127.0.0.1:1/elsewhere");
  await app.fillSignIn("a better password");
  await expect(page).toHaveURL(`${app.osprey.url}/clusters/local`);
});

test("an open page goes to the sign-in form when its session ends, and comes back", async ({ app, page }) => {
  await app.open("brokers");

  await page.context().clearCookies();

  await expect(page).toHaveURL(/\/sign-in/);
  await app.fillSignIn();
  await expect(page).toHaveURL(/\/brokers$/);
});
