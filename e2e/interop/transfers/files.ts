import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { times } from "../messages-support";
import { AWKWARD, HOUR_AGO, withoutTimes } from "./support";

export function fileTests(kafka, { exported, importText, stored, fill, countOf }) {
  let originals = [];
  beforeAll(async () => {
    await fill("awkward", AWKWARD, 2);
    originals = await stored("awkward");
  });

  test("an export imports again with identical bytes, partitions and times", async () => {
    await kafka.createTopic("restored", 2);
    const options = { partitioning: "same", keepTimestamps: true };
    const report = await importText("restored", await exported("awkward"), options);
    expect(report).toMatchObject({ count: 6, sent: 6, tombstones: 1, unconfirmed: 0 });
    expect(await stored("restored")).toEqual(originals);
  });

  test("saved with a byte order mark, other line endings and empty lines, it gives the same", async () => {
    await kafka.createTopic("resaved", 2);
    const saved = `\uFEFF${(await exported("awkward")).trimEnd().replaceAll("\n", "\r\n\r\n")}`;
    await importText("resaved", saved, { partitioning: "same" });
    const copies = await stored("resaved");
    expect(withoutTimes(copies)).toEqual(withoutTimes(originals));
    expect(copies[0].timestamp).toBeGreaterThan(HOUR_AGO + 3_000_000);
  });

  test("a bad last line is named and nothing is sent, as in a dry run", async () => {
    await kafka.createTopic("untouched");
    const good = '{"value":"a"}\n'.repeat(20_000);
    await expect(importText("untouched", `${good}\n{"value":`)).rejects.toThrow(/^Line 20002: /);
    expect(await importText("untouched", good, { dryRun: true })).toMatchObject({ count: 20_000, sent: 0 });
    expect(await countOf("untouched")).toBe(0);
  });

  test("CSV has every digit, a readable 8-byte key and no formula", async () => {
    const rows = parse(await exported("awkward", { format: "csv" }), { columns: true, bom: true });
    expect(rows).toHaveLength(6);
    expect(rows).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ value: AWKWARD[0].value, timestamp: new Date(HOUR_AGO).toISOString() }),
        expect.objectContaining({ key: "42", key_format: "integer", value: "ff00fe", value_format: "bytes" }),
        expect.objectContaining({ key: "'=1+1", value: "'@SUM(A1)" }),
      ]),
    );
  });

  test("it takes a range or a search result, and leaves out aborted records and markers", async () => {
    await fill(
      "ranged",
      times(20, (index) => ({ value: `{"n":${index}}` })),
    );
    await kafka.transact("ranged", 2, (transaction) => transaction.abort());
    const values = async (input) =>
      (await exported("ranged", input)).match(/.+/g)?.map((line) => JSON.parse(line).value) ?? [];
    expect(await values({ from: "3", to: "4" })).toEqual(['{"n":3}', '{"n":4}']);
    expect(await values({ cel: "value.n > 18" })).toEqual(['{"n":19}']);
    expect(await values({ contains: "nowhere" })).toEqual([]);
    expect(await values({})).toHaveLength(20);
  });
}
