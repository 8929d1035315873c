import { once } from "node:events";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { isWithin, UNBOUNDED } from "./narrowing";
import { PAGE_ROWS, packPage, packTexts } from "./pages";
import { asFile, firstRows } from "./results";
import { openSandbox } from "./sandbox";
import { parseStatement } from "./statement";
import { attachTopics } from "./tables";

const connection = await openSandbox(2 ** 28);
afterAll(() => connection.closeSync());

const START = Date.UTC(2025, 0, 1);
const ROWS = Array.from({ length: 30 }, (_, index) => ({
  partition: index % 3,
  offset: Math.floor(index / 3),
  timestamp: START + ((index * 7) % 10) * 1000,
  key: `k${index % 4}`,
  value: `{"n":${index}}`,
  headers: "{}",
}));

/** Runs a query on rows in memory, of which each pass gets only what its bounds ask for. */
async function run(
  sql,
  topics = { t: ROWS, u: ROWS },
  { narrow = true, read = (result) => firstRows(result, 1e5) } = {},
) {
  const connection = await openSandbox(2 ** 28);
  const passes = [];
  const tables = Object.entries(topics).map(([topic, all]) => ({
    topic,
    estimatedRows: all.length,
    open(columns, found) {
      const bounds = narrow ? found : UNBOUNDED;
      const rows = all.filter(
        ({ partition, offset, timestamp }) =>
          isWithin(bounds.partition, partition) &&
          isWithin(bounds.offset, offset) &&
          isWithin(bounds.timestamp, timestamp * 1000),
      );
      passes.push({ topic, columns, rows: rows.length });
      return () => {
        const page = rows.splice(0, PAGE_ROWS);
        return packPage(page, columns, (name) => packTexts(page.map((row) => row[name])));
      };
    },
  }));
  const query = await attachTopics(connection, await parseStatement(connection, sql), tables);
  return { ...(await read(await connection.stream(query))), passes };
}

test("text of any length, nulls and 64-bit numbers reach DuckDB as they are", async () => {
  const text = fc.option(fc.string({ unit: "binary", maxLength: 14 }));
  const rows = fc
    .sample(fc.record({ key: text, value: text, offset: fc.maxSafeNat() }), { seed: 1, numRuns: 5000 })
    .map((row) => ({ ...ROWS[0], ...row }));
  const asBytes = rows.map((row) => ({ ...row, value: row.value === null ? null : Buffer.from(row.value) }));
  const result = await run("SELECT offset, key, value, value = key || '' FROM t", { t: asBytes });
  expect(result.rows).toEqual(
    rows.map(({ offset, key, value }) => [
      `${offset}`,
      key,
      value,
      key === null || value === null ? null : key === value,
    ]),
  );
});

test("a query reads only the columns and the range that it uses", async () => {
  const { rows, passes } = await run(`
    SELECT sum((value->>'n')::INT) FROM t -- offset 1
    WHERE partition IN (0, 2) AND offset BETWEEN 2 AND 3 LIMIT 1 OFFSET 0`);
  expect(rows).toEqual([[String(6 + 8 + 9 + 11)]]);
  expect(passes).toEqual([{ topic: "t", columns: ["partition", "offset", "value"], rows: 4 }]);
  const recent = await run(
    "SELECT * FROM t WHERE timestamp > now() - INTERVAL 1 HOUR ORDER BY timestamp LIMIT 5",
  );
  expect(recent.passes).toMatchObject([{ rows: 0 }]);
});

test("narrowing never changes a result", async () => {
  const operator = fc.constantFrom("=", "<", "<=", ">", ">=", "<>");
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 2 },
      fc
        .tuple(fc.constantFrom("a.partition", "a.offset", "b.offset"), operator, fc.nat(5))
        .map((it) => it.join(" ")),
      fc
        .tuple(operator, fc.nat(9))
        .map(([sign, second]) => `a.timestamp ${sign} '2025-01-01 00:00:0${second}'`),
      fc.constantFrom("b.offset IS NULL", "a.offset IN (1, 7)", "a.offset > 2.5", "a.key = 'k1'"),
      fc
        .tuple(tie("condition"), fc.constantFrom("AND", "OR", "AND NOT"), tie("condition"))
        .map((it) => `(${it.join(" ")})`),
    ),
  }));
  const source = fc.constantFrom(
    "t a JOIN u b USING (key)",
    "t a LEFT JOIN t b ON a.offset = b.offset + 5",
    "t a FULL JOIN u b ON a.offset = b.offset AND b.partition = 1",
    "t a ASOF JOIN u b ON a.key = b.key AND a.offset > b.offset",
    "(SELECT offset AS partition, partition AS offset, timestamp, key FROM t) a, (FROM t LIMIT 4) b",
    "(SELECT count(*) OVER () AS partition, offset, timestamp, key FROM t) a, (SELECT count(*) AS offset FROM t) b",
  );
  await fc.assert(
    fc.asyncProperty(source, condition, async (from, where) => {
      const sql = `SELECT count(*), sum(a.offset), sum(b.offset) FROM ${from} WHERE ${where}`;
      const [narrowed, whole] = await Promise.all([run(sql), run(sql, undefined, { narrow: false })]);
      expect(narrowed.rows).toEqual(whole.rows);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("numbers that JSON cannot spell may stand in a query", async () => {
  const { rows } = await run(
    "SELECT 1 / 0, -1e999, 'nan'::DOUBLE, ':NaN' FROM t WHERE offset < 1 / 0 LIMIT 1",
  );
  expect(rows).toEqual([["Infinity", "-Infinity", "NaN", ":NaN"]]);
  expect((await run("DESCRIBE t")).rows).toHaveLength(6);
});

test("names with dots, and names that differ only in case, are topics of their own", async () => {
  const topics = { Orders: ROWS.slice(0, 1), orders: ROWS.slice(0, 2), "shop.eu.orders": ROWS.slice(0, 3) };
  const counts = ['"Orders"', "orders", "shop.eu.orders o", '"shop.eu.orders"'].map(
    (name) => `(SELECT count(*) FROM ${name})`,
  );
  expect((await run(`SELECT 'é', ${counts}`, topics)).rows).toEqual([["é", "1", "2", "3", "3"]]);
});

test("a result tells when it was cut, and a file has every row and every digit", async () => {
  const sql =
    "SELECT 9007199254740993 AS id, timestamp, '=1' AS text FROM t WHERE partition = 0 AND offset < 2";
  const cut = (limit) => run(sql, undefined, { read: (result) => firstRows(result, limit) });
  expect([(await cut(1)).partial, (await cut(2)).partial]).toEqual([true, false]);
  async function file(format) {
    let text = "";
    await run(sql, undefined, {
      read: async (result) => {
        for await (const part of asFile(result, format)) text += part;
      },
    });
    return text.split(/\r?\n/);
  }
  expect((await file("jsonl"))[1]).toBe(
    '{"id":9007199254740993,"timestamp":"2025-01-01T00:00:01Z","text":"=1"}',
  );
  expect((await file("csv")).slice(0, 2)).toEqual([
    '\uFEFF"id","timestamp","text"',
    `"9007199254740993","2025-01-01T00:00:00Z","'=1"`,
  ]);
});

test.each([
  ["DROP VIEW t", "SQL_NOT_A_QUERY"],
  ["SELECT 1; SELECT 2", "SQL_NOT_A_QUERY"],
  ["WITH gone AS (DELETE FROM t RETURNING *) FROM gone", "SQL_NOT_A_QUERY"],
  ["SHOW TABLES", "SQL_NOT_A_QUERY"],
  ["SET memory_limit = '1TB'", "SQL_NOT_A_QUERY"],
  ["FROM query('SELECT 1')", "SQL_FUNCTION_REFUSED"],
  ["SELECT (SELECT count(*) FROM duckdb_settings())", "SQL_FUNCTION_REFUSED"],
])("%s is refused", async (sql, code) => {
  await expect(parseStatement(connection, sql)).rejects.toMatchObject({ code });
});

test("even a statement that got past the check reaches no file, no server and no extension", async () => {
  const folder = await mkdtemp(join(tmpdir(), "osprey-sql-"));
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
  onTestFinished(() => Promise.all([rm(folder, { recursive: true }), server.close()]));
  await Promise.all([once(server, "listening"), writeFile(join(folder, "in.csv"), "a\n1\n")]);
  const url = `http://127.0.0.1:${server.address().port}`;
  for (const sql of [
    `FROM read_text('${folder}/in.csv')`,
    `FROM '${folder}/in.csv'`,
    `FROM glob('${folder}/*')`,
    `COPY (SELECT 1) TO '${folder}/out.csv'`,
    `ATTACH '${folder}/out.db'`,
    `FROM read_csv('${url}/in.csv')`,
    `INSTALL httpfs FROM '${url}'`,
    `LOAD '${folder}/in.duckdb_extension'`,
    "SET enable_external_access = true",
  ]) {
    await expect(connection.run(sql), sql).rejects.toThrow(/disabled|locked|requires the extension/);
  }
  expect([requests, await readdir(folder)]).toEqual([0, ["in.csv"]]);
});
