import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { osprey as run, startOsprey } from "../../support/osprey";
import { outcomeOf, signInAs, withToken } from "../../support/people";
import { poll } from "../../support/poll";
import { groupDnOf, LDAP_PASSWORD, startSlapd } from "../../support/slapd";

let slapd;
beforeAll(async () => {
  slapd = await startSlapd({
    staff: ["on-call", "analyst", "admin", "leaver", "maiden-name", "clock", "watch"],
    operators: ["on-call"],
    guests: ["visitor"],
  });
});
afterAll(() => slapd?.stop());

async function start(...args) {
  const osprey = await startOsprey({
    pages: false,
    env: slapd.env,
    args: ["--no-broker", ...slapd.args, ...args],
  });
  onTestFinished(() => osprey.stop());
  await osprey.api.users.setMapping({ source: "ldap", mapping: "Staff", grants: [{ role: "viewer" }] });
  return { ...osprey, signIn: (name, password = LDAP_PASSWORD) => signInAs(osprey.url, name, password) };
}

test("over StartTLS, groups give roles, and leaving a group weakens sessions and tokens", async () => {
  const { api, url, signIn, output, password } = await start(
    "--ldap-url",
    slapd.url,
    "--ldap-ca",
    slapd.ca,
    "--ldap-refresh",
    "1s",
  );
  const mapping = groupDnOf("operators").replaceAll(",", ", ");
  await api.users.setMapping({ source: "ldap", mapping, grants: [{ role: "operator" }] });

  for (const [name, given] of [
    ["on-call", "wrong"],
    ["on-call", ""],
    ["on-*"],
    ["*)(uid=on-call"],
    ["nobody"],
    ["admin"],
  ]) {
    expect((await signIn(name, given)).code, `${name} ${given}`).toBe("WRONG_CREDENTIALS");
  }
  expect((await signIn("visitor")).code).toBe("NO_ROLE");
  const onCall = (await signIn(" ON-CALL ")).api;
  const token = withToken(url, (await onCall.tokens.create({ name: "script" })).secret);
  expect(await onCall.auth.session({})).toMatchObject({ name: "on-call", role: "operator", source: "ldap" });

  await slapd.removeMember("operators", "on-call");
  await poll(
    () => token.auth.session({}),
    ({ role }) => role === "viewer",
    100,
  );
  await slapd.removeMember("staff", "on-call");
  await poll(
    () => outcomeOf(onCall.auth.session({})),
    (outcome) => outcome === "UNAUTHORIZED",
    100,
  );
  expect(await outcomeOf(token.auth.session({}))).toBe("UNAUTHORIZED");
  expect((await api.audit.list({ search: "follow-directory on-call" })).total).toBe(2);

  await signIn("analyst");
  await api.users.update({ user: "analyst", disabled: true });
  expect((await signIn("Analyst")).code).toBe("ACCOUNT_DISABLED");

  await slapd.kill();
  onTestFinished(() => slapd.start());
  expect((await signIn("analyst")).code).toBe("DIRECTORY_UNAVAILABLE");
  expect((await signIn("admin", password)).code).toBeUndefined();
  const written = output() + (await (await api.audit.export({ format: "jsonl" })).text());
  for (const secret of [LDAP_PASSWORD, slapd.env.OSPREY_LDAP_PASSWORD]) expect(written).not.toContain(secret);
});

test("over ldaps, the certificate is checked and the user filter holds", async () => {
  const untrusting = await start("--ldap-url", slapd.tlsUrl);
  expect((await untrusting.signIn("analyst")).code).toBe("DIRECTORY_UNAVAILABLE");
  expect(untrusting.output()).toMatch(/Could not ask the LDAP directory: .*certificate/);

  const { signIn } = await start(
    "--ldap-url",
    slapd.tlsUrl,
    "--ldap-ca",
    slapd.ca,
    "--ldap-user-filter",
    "(!(sn=visitor))",
  );
  expect((await signIn("analyst")).code).toBeUndefined();
  expect((await signIn("visitor")).code).toBe("WRONG_CREDENTIALS");
});

test("neither a group's name nor a leaver's can be borrowed", async () => {
  const { api, signIn } = await start(
    "--ldap-url",
    slapd.tlsUrl,
    "--ldap-ca",
    slapd.ca,
    "--ldap-refresh",
    "1s",
  );
  const mapping = groupDnOf("operators");
  await api.users.setMapping({ source: "ldap", mapping, grants: [{ role: "operator" }] });
  await slapd.addGroupName("guests", mapping);
  expect((await signIn("visitor")).code).toBe("NO_ROLE");

  const leaver = (await signIn("leaver")).api;
  await slapd.replaceUser("leaver");
  expect((await signIn("leaver")).code).toBe("ACCOUNT_CONFLICT");
  await expect.poll(() => outcomeOf(leaver.auth.session({})), { timeout: 30_000 }).toBe("UNAUTHORIZED");
});

test("a user who is renamed in the directory keeps their account and its rights", async () => {
  const { signIn } = await start("--ldap-url", slapd.tlsUrl, "--ldap-ca", slapd.ca, "--ldap-refresh", "1s");
  await signIn("maiden-name");
  await slapd.renameUser("maiden-name", "new-name", "staff");
  // Once another user has lost their rights, the groups have been read again.
  async function awaitRefresh(user) {
    const { api } = await signIn(user);
    await slapd.removeMember("staff", user);
    await expect.poll(() => outcomeOf(api.auth.session({})), { timeout: 30_000 }).toBe("UNAUTHORIZED");
  }
  await awaitRefresh("clock");
  const { api } = await signIn("new-name");
  await awaitRefresh("watch");
  expect(await api.auth.session({})).toMatchObject({ name: "maiden-name", role: "viewer" });
});

test.each([
  [["--ldap-url", "ldap://127.0.0.1:1"], "--ldap-url also needs --ldap-base."],
  [["--oidc-client-id", "osprey"], "--oidc-client-id also needs --oidc-issuer."],
  [["--oidc-issuer", "http://login.example.invalid"], "--oidc-issuer must be an https:// address"],
])("%j does not start, and says why", async (args, reason) => {
  const { stderr, exitCode } = await run([
    "--ephemeral",
    "--no-broker",
    "--no-pages",
    "--port",
    "0",
    ...args,
  ]);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(reason)]);
});
