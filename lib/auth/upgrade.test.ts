import { readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { createConnection } from "mariadb";
import { expect, onTestFinished, test } from "vitest";
import { CREATE_MIGRATION_TABLE } from "@/lib/db/migrations";
import { openDatabase } from "@/lib/db/open";
import { temporaryFolder, testServer } from "@/lib/db/testing/test-database";
import { searchAudit } from "@/lib/operations/audit-log/search";
import { Accounts } from "./accounts";
import { Credentials } from "./credentials";
import { hashPassword } from "./passwords";
import { hashOf } from "./secrets";

async function execute({ dataDir, url }, sql) {
  if (!url) return void new Sqlite(join(dataDir, "osprey.db")).exec(sql).close();
  const options = "multipleStatements=true&allowPublicKeyRetrieval=true";
  const connection = await createConnection(`${url.replace("mysql:", "mariadb:")}?${options}`);
  await connection.query(sql).finally(() => connection.end());
}

test("the users, sessions, tokens and audit entries of the first format go on working", async () => {
  const options = { dataDir: await temporaryFolder(), url: await testServer.newDatabase?.() };
  await execute(
    options,
    `${readFileSync(`prisma/migrations/${options.url ? "mysql" : "sqlite"}/0001-tables.sql`, "utf8")}
    ${CREATE_MIGRATION_TABLE};
    INSERT INTO Migration VALUES ('0001-tables.sql');
    INSERT INTO User VALUES ('admin', 'admin', '${await hashPassword("the old password")}', TRUE);
    INSERT INTO Session VALUES ('${hashOf("cookie")}', 'admin', ${Date.now() + 3_600_000});
    INSERT INTO ApiToken VALUES ('${hashOf("viewer")}', 'prometheus', 'viewer', 1), ('${hashOf("admin")}', 'cli', 'admin', 1);
    INSERT INTO AuditEntry VALUES (7, 1700000000123, 'admin', '::1', 'topic.delete', 'local', 'topic', 'orders', '{"partitions":3}', 'OK');`,
  );
  if (options.url) {
    // MySQL cannot roll a migration back, so one that was cut short runs again.
    await (await openDatabase(options)).close();
    await execute(options, "DELETE FROM Migration WHERE name = '0003-people.sql'");
  }

  const database = await openDatabase(options);
  onTestFinished(() => database.close());
  const credentials = new Credentials(database);
  const summary = ({ name, role, access }) => [
    name,
    role,
    access.allows({ role }),
    access.allows({ content: true }),
  ];

  expect(await new Accounts(database, options.dataDir).verify("admin", "the old password")).toMatchObject({
    source: "local",
    disabled: false,
  });
  expect(summary(await credentials.actorOfSession("cookie"))).toEqual(["admin", "admin", true, true]);
  expect(summary(await credentials.actorOfToken("viewer"))).toEqual([
    "token:prometheus",
    "viewer",
    true,
    false,
  ]);
  expect(summary(await credentials.actorOfToken("admin"))).toEqual(["token:cli", "admin", true, false]);
  expect((await (await searchAudit(database, { search: "orders" })).read(0, 9).next()).value).toMatchObject([
    { id: 7, time: 1700000000123, action: "topic.delete", details: { partitions: 3 }, result: "done" },
  ]);
});
