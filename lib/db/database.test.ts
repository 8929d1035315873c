import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Leases } from "./leases";
import { openDatabase } from "./open";
import { testDatabase } from "./testing/test-database";

const MODEL_TYPES = [
  ["Boolean", /^(boolean|tinyint)$/],
  ["Int", /^int/],
  ["Float", /^(real|double)$/],
  ["Bytes", /blob$/],
  ["String", /text$|char$/],
];

const SQLITE = {
  columns: `SELECT t.name AS model, c.name AS field, c.type AS type, NOT c."notnull" AS optional
    FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'`,
  keys: `SELECT t.name AS model, 'PRIMARY' AS name, c.name AS field, c.pk AS position
    FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.pk
    UNION ALL SELECT t.tbl_name, t.name, c.name, c.seqno FROM sqlite_master t, pragma_index_info(t.name) c
    WHERE t.type = 'index' AND t.sql IS NOT NULL ORDER BY position`,
};
const MYSQL = {
  columns: `SELECT table_name AS model, column_name AS field, CAST(data_type AS CHAR) AS type, is_nullable = 'YES' AS optional
    FROM information_schema.columns WHERE table_schema = DATABASE()`,
  keys: `SELECT table_name AS model, index_name AS name, column_name AS field
    FROM information_schema.statistics WHERE table_schema = DATABASE() ORDER BY seq_in_index`,
};

function factsOfModel() {
  const models = readFileSync("prisma/model.prisma", "utf8").matchAll(/^model (\w+) \{([^}]*)\}/gm);
  return [...models].flatMap(([, model, body]) => [
    ...[...body.matchAll(/^ {2}(\w+) +(\S+)/gm)].map(([, field, type]) => `${model}.${field} ${type}`),
    ...[...body.matchAll(/^ {2}(\w+) .* @id/gm)].map(([, field]) => `${model} id ${field}`),
    ...[...body.matchAll(/@@(id|index)\(\[(.*)\]/g)].map(([, kind, fields]) => `${model} ${kind} ${fields}`),
  ]);
}

test("the migrations give the columns, keys and indexes of the model", async () => {
  const { database, url } = await testDatabase();
  const sql = url ? MYSQL : SQLITE;
  const query = async (text) =>
    (await database.run((db) => db.$queryRawUnsafe(text))).filter(({ model }) => model !== "Migration");

  const facts = (await query(sql.columns)).map(({ model, field, type, optional }) => {
    const [name] = MODEL_TYPES.find(([, pattern]) => pattern.test(type.toLowerCase()));
    return `${model}.${field} ${name}${Number(optional) ? "?" : ""}`;
  });
  const keys = new Map();
  for (const { model, name, field } of await query(sql.keys)) {
    const key = `${model} ${name}`;
    keys.set(
      key,
      keys.has(key)
        ? `${keys.get(key)}, ${field}`
        : `${model} ${name === "PRIMARY" ? "id" : "index"} ${field}`,
    );
  }

  expect([...facts, ...keys.values()].sort()).toEqual(factsOfModel().sort());
});

test("a write made while another transaction is open survives that transaction's rollback", async () => {
  const { database } = await testDatabase();
  let beside;
  const rolledBack = database.run((db) =>
    db.$transaction(async (transaction) => {
      await transaction.milestone.create({ data: { id: "undone" } });
      beside = database.run((other) => other.milestone.create({ data: { id: "kept" } }));
      for (let turn = 0; turn < 20; turn++) await nextTurn();
      throw new Error("roll back");
    }),
  );

  await expect(rolledBack).rejects.toThrow("roll back");
  await beside;
  expect(await database.run((db) => db.milestone.findMany({ orderBy: { id: "asc" } }))).toEqual([
    { id: "kept" },
    { id: "people" },
  ]);
});

test("a database opens again unchanged, and one from a later release is refused", async () => {
  const { database, ...options } = await testDatabase();
  await database.run((db) => db.milestone.create({ data: { id: "here" } }));

  const again = await openDatabase(options);
  expect(await again.run((db) => db.milestone.count({ where: { id: "here" } }))).toBe(1);
  await again.close();

  await database.run((db) => db.$executeRaw`INSERT INTO Migration VALUES ('9999-future.sql')`);
  await expect(openDatabase(options)).rejects.toThrow("a later release");
});

test("one instance holds a lease until it stops or its lease runs out", async () => {
  const { database } = await testDatabase();
  const [first, second] = ["first", "second"].map((name) => new Leases(database, name, ["cluster"]));
  const holders = () => [first.holder("cluster"), second.holder("cluster")];

  await Promise.all([first.renew(), second.renew()]);
  expect(holders().sort()).toEqual(["another", "us"]);

  await first.stop();
  await second.renew();
  await first.renew();
  expect(holders()).toEqual(["another", "us"]);

  await first.renew(Date.now() + 16_000);
  await second.renew();
  expect(holders()).toEqual(["us", "another"]);
});
