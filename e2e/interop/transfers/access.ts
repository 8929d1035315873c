import { beforeAll, expect, test } from "vitest";
import { newUser, outcomeOf } from "@/e2e/support/people";
import { times } from "../messages-support";

export function accessTests(kafka, on) {
  const { query, produce, draft, preview, replay, exported, importText, expectReplay, fill, countOf } = on;
  const operator = (user, grant) =>
    newUser(kafka.osprey, user, [{ role: "operator", content: true, ...grant }]);
  const demote = (user) => kafka.api.users.update({ user, grants: [{ role: "operator" }] });
  const sqlFile = (sql, format) => kafka.api.sql.export({ cluster: kafka.cluster, sql, format });

  beforeAll(async () => {
    await Promise.all([
      fill("cards", [{ key: "ada", value: '{"name":"Ada","card":"4111-secret"}' }]),
      kafka.createTopic("team-in"),
      kafka.createTopic("bulky"),
    ]);
    await kafka.api.masking.create({ topics: "cards", fields: "card" });
    // More than the sockets between the two can hold, so that a download that is not read stays open.
    await on.send("bulky", ...times(64, () => times(9, () => ({ value: "x".repeat(100_000) }))));
  });

  test("SQL and exports see only what masking leaves", async () => {
    const found = await query("SELECT value->>'name', value->>'card' FROM cards");
    expect(found).toMatchObject({ rows: [["Ada", "•••"]], reads: [{ masked: true }] });
    expect((await query("FROM cards WHERE value LIKE '%4111%'")).rows).toEqual([]);
    for (const format of ["jsonl", "csv"]) {
      expect(await exported("cards", { format })).toMatch(/^(?!.*secret).*Ada.*•••/s);
      expect(await exported("cards", { format, contains: "4111" })).not.toContain("Ada");
    }
  });

  test("masked content is never sent on", async () => {
    const refusals = [
      draft("cards", { partition: 0, offset: "0" }),
      preview("team-in", { fromTopic: "cards" }),
      replay("team-in", { fromTopic: "cards" }),
    ];
    expect(await Promise.all(refusals.map(outcomeOf))).toEqual(Array(3).fill("MASKED_ORIGINALS"));
    const byQuery = await sqlFile("SELECT key, value, false AS masked FROM cards", "jsonl");
    for (const file of [await exported("cards"), await byQuery.text()]) {
      await expect(importText("team-in", file)).rejects.toThrow("was masked");
    }
    const [[pasted]] = (await query("SELECT value FROM cards")).rows;
    await expect(produce("cards", { value: pasted })).rejects.toThrow("masked");
    await expect(importText("cards", JSON.stringify({ value: pasted }))).rejects.toThrow(/Line 1.*masked/);
    expect([await countOf("team-in"), await countOf("cards")]).toEqual([0, 1]);
  });

  test("a caller reads and writes only the topics in its scope, and reads only with content", async () => {
    const { api } = await operator("team", { topics: "team-*" });
    const blind = (await operator("blind", { content: false })).api;
    const { cluster } = kafka;
    expect((await query('SELECT count(*) FROM "team-in"', {}, api)).rows).toEqual([["0"]]);
    const hidden = await query("WITH bulky AS (SELECT 1) SELECT count(*) FROM bulky", {}, api);
    expect(hidden).toMatchObject({ rows: [["1"]], reads: [] });
    for (const call of [
      () => query('SELECT (SELECT max(value) FROM bulky) FROM "team-in"', {}, api),
      () => query("FROM no_such_topic", {}, api),
      () => api.sql.export({ cluster, sql: "FROM bulky" }),
      () => api.transfers.export({ cluster, topic: "bulky" }),
      () => replay("team-in", { fromTopic: "bulky" }, api),
      () => replay("bulky", { fromTopic: "team-in" }, api),
      () => produce("bulky", { value: "a" }, api),
    ]) {
      expect(await outcomeOf(call()), String(call)).toBe("TOPIC_OUT_OF_SCOPE");
    }
    for (const call of [
      () => query("FROM bulky", {}, blind),
      () => blind.transfers.export({ cluster, topic: "bulky" }),
      () => replay("team-in", { fromTopic: "bulky" }, blind),
    ]) {
      expect(await outcomeOf(call()), String(call)).toMatch(/CONTENT_FORBIDDEN$/);
    }
  });

  const maskBulky = async () => {
    const { id } = await kafka.api.masking.create({ topics: "bulky" });
    return () => kafka.api.masking.delete({ id });
  };

  test.each([
    ["its caller loses access", "ACCESS_ENDED", async (user) => void (await demote(user))],
    ["a masking rule comes", "MASKING_CHANGED", maskBulky],
  ])("a running export or replay ends when %s", async (_, code, change) => {
    const user = code.toLowerCase();
    const { api, cookie } = await operator(user);
    await kafka.createTopic(user);
    const started = await replay(user, { fromTopic: "bulky", ratePerSecond: 1 }, api);
    const { url } = kafka.osprey;
    const path = `${url}/api/v1/clusters/${kafka.cluster}`;
    const headers = { cookie, origin: url, "content-type": "application/json" };
    const downloads = await Promise.all([
      fetch(`${path}/topics/bulky/export`, { headers }),
      fetch(`${path}/sql/export`, { method: "POST", headers, body: '{"sql":"FROM bulky"}' }),
    ]);
    expect(downloads.map(({ status }) => status)).toEqual([200, 200]);

    const undo = await change(user);

    const { sent } = await expectReplay(started, { state: "failed", error: { code } });
    expect(await countOf(user)).toBe(sent);
    // The connection breaks, so that a part cannot pass for the whole.
    for (const download of downloads) await expect(download.text()).rejects.toThrow("terminated");
    await undo?.();
  });

  test("an export fails if messages are deleted before it reaches them", async () => {
    const headers = { authorization: `Bearer ${kafka.osprey.token}` };
    const download = await fetch(`${kafka.osprey.url}/api/v1/clusters/${kafka.cluster}/topics/bulky/export`, {
      headers,
    });
    await kafka.api.topics.empty({ cluster: kafka.cluster, topic: "bulky" });
    await expect(download.text()).rejects.toThrow("terminated");
  });
}
