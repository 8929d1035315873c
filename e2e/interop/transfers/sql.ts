import { once } from "node:events";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { outcomeOf } from "@/e2e/support/people";
import { times } from "../messages-support";
import { AWKWARD } from "./support";

const START = Math.floor(Date.now() / 3_600_000 - 2) * 3_600_000;
const iso = (ms) => new Date(ms).toISOString().replace(".000", "");

export function sqlTests(kafka, { query, fill, send }) {
  test("JSON fields, aggregates, time windows and joins; conditions narrow the read", async () => {
    const sales = times(120, (index) => ({
      key: `shop-${index % 2}`,
      value: `{"cents":${index}}`,
      partition: index % 3,
      timestamp: String(START + index * 1000),
    }));
    const shops = ["Oslo", "Lima"].map((city, index) => ({
      key: `shop-${index}`,
      value: `{"city":"${city}"}`,
    }));
    await Promise.all([fill("shop.sales", sales, 3), fill("shop-list", shops)]);

    const { rows } = await query(`
      SELECT time_bucket(INTERVAL 1 MINUTE, s.timestamp), l.value->>'city', sum((s.value->>'cents')::INT)
      FROM shop.sales s JOIN "shop-list" l USING (key) GROUP BY ALL ORDER BY ALL`);
    expect(rows).toEqual([
      [iso(START), "Lima", "900"],
      [iso(START), "Oslo", "870"],
      [iso(START + 60_000), "Lima", "2700"],
      [iso(START + 60_000), "Oslo", "2670"],
    ]);
    for (const [condition, count] of [
      ["partition = 1 AND offset >= 35", 5],
      [`timestamp BETWEEN '${iso(START + 10_000)}' AND '${iso(START + 19_000)}'`, 10],
    ]) {
      expect(await query(`SELECT count(*) FROM shop.sales WHERE ${condition}`)).toMatchObject({
        rows: [[String(count)]],
        reads: [{ scanned: count, narrowed: true }],
      });
    }
  });

  test("64-bit numbers are exact, an 8-byte key is a number, and null is not empty", async () => {
    await fill("exact", AWKWARD, 2);
    const result = await query(`
      SELECT key, length(value), try_cast(value AS JSON)->>'id', headers->>'trace' FROM exact
      WHERE key IN ('', 'gone', '42') OR (try_cast(value AS JSON)->'id')::BIGINT = 9007199254740993
      ORDER BY timestamp`);
    expect(result.rows).toEqual([
      ["a", "39", "9007199254740993", "1"],
      ["", "0", null, null],
      ["gone", null, null, null],
      ["42", "6", null, null],
    ]);
    expect(result.reads).toMatchObject([{ scanned: 6, undecoded: 1 }]);
    expect(await outcomeOf(query("SELECT value->>'id' FROM exact"))).toBe("SQL_NOT_JSON");
  });

  test("the only match at offset 3 of 100,000 is found, and a cut result says so", async () => {
    await kafka.createTopic("haystack");
    const batch = (first) => times(10_000, (index) => ({ value: first + index === 3 ? "needle" : "hay" }));
    await send("haystack", ...times(10, (index) => batch(index * 10_000)));
    expect(await query("SELECT offset FROM haystack WHERE value = 'needle'")).toMatchObject({
      rows: [["3"]],
      partial: false,
      reads: [{ scanned: 100_000, narrowed: false }],
    });
    expect(await query("FROM haystack", { limit: 2 })).toMatchObject({ rows: { length: 2 }, partial: true });
    const file = await kafka.api.sql.export({ cluster: kafka.cluster, sql: "SELECT offset FROM haystack" });
    expect((await file.text()).match(/\d+/g)).toEqual(times(100_000, String));
  });

  test("an export whose query fails after its first rows breaks off", async () => {
    const sql =
      "SELECT CASE WHEN range = 90000 THEN error('late') ELSE repeat('a', 1000) END FROM range(100000)";
    const download = kafka.api.sql.export({ cluster: kafka.cluster, sql }).then((file) => file.text());
    await expect(download).rejects.toThrow(/terminated|Cannot parse response body/);
  });

  test("aborted records and markers are no rows, and an open transaction is reported", async () => {
    await kafka.createTopic("settled");
    await kafka.transact("settled", 3, (transaction) => transaction.commit());
    await kafka.transact("settled", 2, (transaction) => transaction.abort());
    await kafka.transact("settled", 4, async (transaction) => {
      expect(await query("SELECT count(*) FROM settled")).toMatchObject({
        rows: [["3"]],
        reads: [{ unsettled: 4 }],
      });
      await transaction.abort();
    });
  });

  // The cluster makes no difference to these, and engine.test.ts has more of them.
  test("a query reaches no file, server or extension, and has a limit of memory", async ({ skip }) => {
    skip(kafka.cluster !== "local");
    const folder = await mkdtemp(join(tmpdir(), "osprey-sql-"));
    let connections = 0;
    const server = createServer((socket) => socket.end(String(++connections))).listen(0, "127.0.0.1");
    onTestFinished(() => Promise.all([rm(folder, { recursive: true }), server.close()]));
    await Promise.all([once(server, "listening"), writeFile(join(folder, "in.csv"), "a\n1\n")]);
    const url = `http://127.0.0.1:${server.address().port}`;
    for (const [sql, code] of [
      [`FROM '${folder}/in.csv'`, "TOPIC_NOT_FOUND"],
      [`FROM '${url}/in.csv'`, "TOPIC_NOT_FOUND"],
      [`WITH "${folder}/in.csv" AS (FROM "${folder}/in.csv") FROM "${folder}/in.csv"`, "SQL_FAILED"],
      [`FROM read_csv('${url}/in.csv')`, "SQL_FUNCTION_REFUSED"],
      [`COPY (SELECT 1) TO '${folder}/out.csv'`, "SQL_NOT_A_QUERY"],
      [`INSTALL httpfs FROM '${url}'`, "SQL_NOT_A_QUERY"],
      ["SELECT getenv('OSPREY_ADMIN_PASSWORD')", "SQL_FAILED"],
      ["SELECT list(repeat('x', 1000000) || range) FROM range(5000)", "SQL_TOO_LARGE"],
    ]) {
      expect(await outcomeOf(query(sql)), sql).toBe(code);
    }
    expect([connections, await readdir(folder)]).toEqual([0, ["in.csv"]]);
  });
}
