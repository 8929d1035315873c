import { expect, onTestFinished, test, vi } from "vitest";
import { fullGrant } from "@/lib/contract/access";
import { testDatabase } from "@/lib/db/testing/test-database";
import { Accounts } from "./accounts";
import { Credentials } from "./credentials";
import { DirectoryUsers } from "./directory-users";
import { Tokens } from "./tokens";

const HOUR = 3_600_000;
const [VIEWER, OPERATOR, ADMIN] = ["viewer", "operator", "admin"].map((role) => [fullGrant(role, false)]);

async function people() {
  const { database, dataDir } = await testDatabase();
  const [accounts, tokens] = [new Accounts(database, dataDir), new Tokens(database)];
  const credentials = new Credentials(database);
  await accounts.ensureAdmin("a password");
  onTestFinished(() => void vi.useRealTimers());
  async function tokenOf(owner, grants) {
    const { secret } = await tokens.create({
      name: "script",
      owner,
      grants,
      expiresAt: Date.now() + 24 * HOUR,
    });
    return async () => (await credentials.actorOfToken(secret))?.role;
  }
  return { accounts, credentials, directory: new DirectoryUsers(database), tokenOf };
}

test("a token follows its owner down, never rises above itself, and ends with them or at its expiry", async () => {
  const { accounts, tokenOf } = await people();
  await accounts.create("on-call", "a password", OPERATOR);
  const roleOfToken = await tokenOf("on-call", OPERATOR);
  const after = async (change) => accounts.update("on-call", change).then(roleOfToken);

  expect(await after({ grants: VIEWER })).toBe("viewer");
  expect(await after({ grants: ADMIN })).toBe("operator");
  expect(await after({ disabled: true })).toBeUndefined();
  expect(await after({ disabled: false })).toBe("operator");

  await accounts.delete("on-call");
  await accounts.create("on-call", "a password", OPERATOR);
  expect(await roleOfToken()).toBeUndefined();

  const roleOfNext = await tokenOf("on-call", VIEWER);
  vi.setSystemTime(Date.now() + 25 * HOUR);
  expect(await roleOfNext()).toBeUndefined();
});

test("the last admin cannot be deleted, disabled, demoted or narrowed, also by two calls at once", async () => {
  const { accounts } = await people();
  const refused = { code: "LAST_ADMIN" };
  await accounts.create("cluster-admin", "a password", [{ ...ADMIN[0], clusters: "test" }]);
  await expect(accounts.delete("admin")).rejects.toMatchObject(refused);
  for (const change of [
    { disabled: true },
    { grants: OPERATOR },
    { grants: [{ ...ADMIN[0], topics: "a*" }] },
  ]) {
    await expect(accounts.update("admin", change)).rejects.toMatchObject(refused);
  }

  await accounts.update("cluster-admin", { grants: ADMIN });
  const outcomes = await Promise.allSettled(["admin", "cluster-admin"].map((name) => accounts.delete(name)));
  expect(outcomes.map(({ reason }) => reason?.code).sort()).toEqual(["LAST_ADMIN", undefined]);
  expect(await accounts.list()).toHaveLength(1);
});

test("a deleted admin does not come back with the first password, only by a reset", async () => {
  const { accounts } = await people();
  await accounts.create("second-admin", "a password", ADMIN);
  await accounts.delete("admin");

  await accounts.ensureAdmin("a password");
  expect(await accounts.verify("admin", "a password")).toBeNull();
  expect(await accounts.verify("admin", await accounts.resetAdmin())).toMatchObject({
    grants: [{ role: "admin" }],
  });
});

test("a directory user's rights follow their groups and the mappings, and take over no account", async () => {
  const { accounts, credentials, directory, tokenOf } = await people();
  const identity = { source: "oidc", id: "1", name: "Team-Lead", memberships: ["ops", "all"] };
  await directory.setMapping("ldap", "ops", ADMIN);
  await directory.setMapping("oidc", "OPS", ADMIN);
  await expect(directory.admit(identity)).rejects.toMatchObject({ code: "NO_ROLE" });

  await directory.setMapping("oidc", "all", VIEWER);
  await directory.setMapping("oidc", "ops", OPERATOR);
  expect(await directory.admit(identity)).toMatchObject({ name: "team-lead" });
  const roleOfToken = await tokenOf("team-lead", ADMIN);
  expect(await roleOfToken()).toBe("operator");
  await directory.setMapping("oidc", "ops", null);
  expect(await roleOfToken()).toBe("viewer");

  const session = await credentials.startSession("team-lead", "oidc");
  vi.setSystemTime(Date.now() + 11 * HOUR);
  expect(await credentials.actorOfSession(session)).toMatchObject({ name: "team-lead" });
  vi.setSystemTime(Date.now() + 2 * HOUR);
  expect(await credentials.actorOfSession(session)).toBeNull();

  await directory.admit({ ...identity, name: "renamed", memberships: [] });
  expect(await roleOfToken()).toBeUndefined();
  for (const name of ["admin", "team-lead"]) {
    await expect(directory.admit({ ...identity, id: "2", name })).rejects.toMatchObject({
      code: "ACCOUNT_CONFLICT",
    });
  }
  await expect(directory.admit({ ...identity, id: "2", name: "token:cli" })).rejects.toMatchObject({
    code: "UNUSABLE_USER_NAME",
  });
  await expect(accounts.update("team-lead", { password: "a password" })).rejects.toMatchObject({
    code: "USER_IS_EXTERNAL",
  });
});

test("a running call hears of a lost right, and not of a gained one", async () => {
  const { accounts, credentials } = await people();
  await accounts.create("on-call", "a password", OPERATOR);
  const onLoss = vi.fn();
  onTestFinished(
    credentials.watch(await credentials.actorOfSession(await credentials.startSession("on-call")), onLoss),
  );
  const change = (grants) =>
    accounts.update("on-call", { grants }).then(() => credentials.review(() => true));

  await change(ADMIN);
  expect(onLoss).not.toHaveBeenCalled();
  await change([{ ...ADMIN[0], topics: "a*" }]);
  expect(onLoss).toHaveBeenCalled();
});
