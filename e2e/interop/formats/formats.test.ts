import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { connected, kafkajsClient, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";
import { startMariaDb } from "@/e2e/support/mariadb";
import { apiClient, signIn, startOsprey } from "@/e2e/support/osprey";
import { outcomeOf, withToken } from "@/e2e/support/people";
import { temporaryFolder } from "@/lib/db/testing/test-database";
import { brokerContents, databaseContents, FIXTURE_FLAGS } from "./contents";

const FIXTURE = join(import.meta.dirname, "../../fixtures/format-1");
const AUDIT =
  "SELECT id, time, actor, address, action, cluster, name, outcome FROM AuditEntry ORDER BY id DESC";
const cluster = "local";

/** Each gives the variables that lead to the fixture's database, and its audit log before any migration. */
const DATABASES = {
  async sqlite(dataDir) {
    const file = new Sqlite(join(dataDir, "osprey.db"));
    const audit = file.prepare(AUDIT).all();
    file.close();
    return { env: {}, audit };
  },
  async mariadb() {
    const server = await startMariaDb();
    onTestFinished(server.stop);
    const url = await server.newDatabase();
    await server.load(url, await readFile(join(FIXTURE, "mariadb.sql"), "utf8"));
    const [, audit] = await server.query(`USE ${new URL(url).pathname.slice(1)}; ${AUDIT}`);
    return { env: { DATABASE_URL: url }, audit: [...audit] };
  },
};

test.each(Object.keys(DATABASES))("what a release wrote in format 1 opens whole, on %s", async (kind) => {
  const written = JSON.parse(await readFile(join(FIXTURE, "written.json"), "utf8"));
  const { span, session, tokens, contents } = written[kind];
  const dataDir = await temporaryFolder();
  await cp(join(FIXTURE, "data"), dataDir, { recursive: true });
  const { env, audit } = await DATABASES[kind](dataDir);
  const clock = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "clock.cjs"))}`,
    CLOCK_SHIFT_MS: String(written.writtenAt - Date.now()),
  };
  const osprey = await startOsprey({ dataDir, env: { ...env, ...clock }, args: FIXTURE_FLAGS, pages: false });
  onTestFinished(osprey.stop);
  const { api, url } = osprey;

  expect(await brokerContents(osprey)).toEqual(written.broker);
  expect((await api.scramUsers.list({ cluster })).items).toMatchObject([{ name: "billing" }]);
  expect((await api.quotas.list({ cluster })).items).toMatchObject([
    { user: "billing", limits: { producer_byte_rate: 1_000_000 } },
  ]);
  // A release may add default rules for what is new in it.
  const rules = expect.arrayContaining(contents.rules);
  expect(await databaseContents(osprey, span)).toMatchObject({ ...contents, rules });
  expect((await api.audit.list({})).items.slice(-audit.length)).toMatchObject(audit);
  // It got as far as the closed port, so its settings were decrypted.
  expect((await api.alertChannels.test({ channel: contents.channels[0].id })).error).toMatch(
    /refused|bad port/i,
  );

  const browser = apiClient(url, { cookie: `osprey-session-${new URL(url).port}=${session}` });
  expect((await browser.messages.list({ cluster, topic: "orders" })).items).toHaveLength(12);
  expect((await signIn(url, osprey.password)).status).toBe(200);
  const rights = (token) =>
    Promise.all(
      [
        token.topics.list({ cluster }),
        token.connections.list({}),
        token.messages.list({ cluster, topic: "orders" }),
      ].map(outcomeOf),
    );
  expect(await rights(withToken(url, tokens.admin))).toEqual(["OK", "OK", "TOPIC_CONTENT_FORBIDDEN"]);
  expect(await rights(withToken(url, tokens.viewer))).toEqual(["OK", "FORBIDDEN", "TOPIC_CONTENT_FORBIDDEN"]);

  const [appended] = await connected(kafkajsClient(osprey).producer(PRODUCER_OPTIONS), (producer) =>
    // By the server's clock, the present would be too far ahead.
    producer.send({
      topic: "Orders",
      messages: [{ key: "key", value: "later", timestamp: String(written.writtenAt) }],
    }),
  );
  expect(appended.baseOffset).toBe("4");
  expect(osprey.output()).not.toContain('"level":"error"');
});
