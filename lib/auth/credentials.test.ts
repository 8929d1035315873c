import { expect, onTestFinished, test, vi } from "vitest";
import { fullGrant } from "@/lib/contract/access";
import { withOutageSwitch } from "@/lib/db/testing/outage";
import { testDatabase } from "@/lib/db/testing/test-database";
import { Accounts } from "./accounts";
import { Credentials } from "./credentials";
import { Tokens } from "./tokens";

const DAY = 86_400_000;

async function signedIn() {
  const { database: real, dataDir } = await testDatabase();
  const database = withOutageSwitch(real);
  await new Accounts(database, dataDir).ensureAdmin("the password");
  const credentials = new Credentials(database);
  return { database, credentials, secret: await credentials.startSession("admin") };
}

test("a session lasts while it is used, and ends after two idle weeks", async () => {
  onTestFinished(() => void vi.useRealTimers());
  const { credentials, secret } = await signedIn();
  for (let visit = 0; visit < 3; visit++) {
    vi.setSystemTime(Date.now() + 13 * DAY);
    expect(await credentials.actorOfSession(secret)).toMatchObject({ name: "admin", role: "admin" });
  }

  vi.setSystemTime(Date.now() + 15 * DAY);
  expect(await credentials.actorOfSession(secret)).toBeNull();
});

test("the database holds no secret, and its outage admits only those who were just seen", async () => {
  const { database, credentials, secret } = await signedIn();
  const tokens = new Tokens(database);
  const { secret: revoked, token } = await tokens.create({
    name: "old",
    owner: null,
    expiresAt: null,
    grants: [fullGrant("viewer", false)],
  });
  const stored = JSON.stringify(
    await database.run((db) =>
      Promise.all([db.user.findMany(), db.session.findMany(), db.apiToken.findMany()]),
    ),
  );
  for (const hidden of [secret, revoked, "the password"]) expect(stored).not.toContain(hidden);
  await credentials.actorOfToken(revoked);
  await tokens.revoke(token);
  await credentials.review(({ user }) => user === null);

  database.available = false;
  expect(await credentials.actorOfSession(secret)).toMatchObject({ name: "admin" });
  await expect(credentials.actorOfToken(revoked)).rejects.toThrow();
  await expect(credentials.actorOfToken("made up")).rejects.toThrow();
});
