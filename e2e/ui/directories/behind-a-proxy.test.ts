import { freePort } from "@/e2e/support/network";
import { PROXY_ADDRESS, startNginx } from "@/e2e/support/nginx";
import { startOidcProvider } from "@/e2e/support/oidc-provider";
import { LDAP_PASSWORD, startSlapd } from "@/e2e/support/slapd";
import { Dashboard } from "../support/dashboard";
import { expect, test } from "../support/fixtures";
import { Traffic } from "../support/traffic";

test.use({ failingRequests: true, ignoreHTTPSErrors: true });

const stops: (() => unknown)[] = [];
test.afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

test("behind nginx with TLS, people sign in by OIDC and LDAP, with the roles of their groups", async ({
  launch,
  page,
}) => {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const provider = await startOidcProvider(`${url}/sign-in`, {
    "on-call": ["ops"],
    visitor: ["guests"],
    admin: ["ops"],
  });
  const slapd = await startSlapd({ analysts: ["analyst"] });
  stops.push(provider.stop, slapd.stop);
  const { osprey } = await launch({
    args: [
      ...["--public-url", url, "--trusted-proxy", PROXY_ADDRESS, ...provider.args],
      ...["--ldap-url", slapd.url, "--ldap-ca", slapd.ca, ...slapd.args],
    ],
    env: { ...provider.env, ...slapd.env },
  });
  stops.push((await startNginx(port, osprey.url)).stop);
  const app = new Dashboard(page, { ...osprey, url }, "local");
  const account = page.getByRole("button", { name: /^Account/ });
  async function signOnAs(name: string, path = "topics") {
    await page.goto("about:blank");
    await page.context().clearCookies();
    await app.open(path);
    await app.button("Continue with single sign-on").click();
    await app.link(name).click();
  }

  await app.open("/settings/users");
  await app.fillSignIn();
  await expect(page).toHaveURL(`${url}/settings/users`);
  await app.ready();
  for (const [directory, group, role] of [
    ["OIDC", "ops", "Operator"],
    ["LDAP", "analysts", "Viewer"],
  ] as const) {
    await app.button("Map a group").click();
    await app.field("Directory").selectOption(directory);
    await app.field("Group").fill(group);
    await app.field("Role").selectOption(role);
    await app.field("May read message content").check();
    await app.button("Save").click();
    await expect(app.row(group)).toContainText(role);
  }

  for (const [name, reason] of [
    ["nobody", "Single sign-on failed: the provider answered access_denied."],
    ["visitor", "None of the groups of visitor has a role in Osprey."],
    ["admin", "The name admin belongs to another account."],
  ] as const) {
    await signOnAs(name);
    await expect(page.getByText(reason)).toBeVisible();
  }
  const answered = page.waitForRequest(/\/sign-in\?code=/);
  await signOnAs("on-call", "groups?sort=name");
  await expect(page).toHaveURL(`${url}/clusters/local/groups?sort=name`);
  await expect(account).toContainText("on-callOperator");
  expect(await page.context().cookies(url)).toMatchObject([{ secure: true, httpOnly: true }]);

  // A stream's first events arrive while it is still open, so the proxy does not hold them back.
  await Traffic.during(osprey.bootstrapServers, async (kafka) => {
    await kafka.createTopic("orders");
    await app.openWhenSampled("topics", "orders");
    const tail = await page.evaluateHandle(() =>
      fetch("/api/v1/clusters/local/topics/orders/messages/tail").then(({ body }) => body?.getReader()),
    );
    await expect(async () => {
      await kafka.produce("orders", 1);
      const text = await tail.evaluate(async (reader) =>
        new TextDecoder().decode((await reader?.read())?.value),
      );
      expect(text).toContain("a message");
    }).toPass();
  });

  await app.choose("Account", "Sign out");
  await expect(page).toHaveURL(`${url}/sign-in`);
  await page.goto((await answered).url());
  await expect(page.getByText("it was not started in this browser tab")).toBeVisible();
  await app.field("User name").fill("analyst");
  await app.field("Password").fill(LDAP_PASSWORD);
  await app.button("Sign in").click();
  await expect(account).toContainText("analystViewer");
  await app.open("/settings/audit");
  await expect(page.getByText("This needs the admin role.")).toBeVisible();

  const { items } = await osprey.api.audit.list({ search: "analyst" });
  expect(items.at(0)).toMatchObject({ action: "audit.list", outcome: "FORBIDDEN" });
  expect(new Set(items.map(({ address }) => address))).toEqual(new Set(["127.0.0.1"]));
});
