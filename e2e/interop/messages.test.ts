import { describe, expect, test } from "vitest";
import { CLIENTS } from "@/e2e/support/clients";
import { CODECS, sampleLines } from "@/e2e/support/clients/job";
import { connected } from "@/e2e/support/clients/kafkajs";
import { long } from "@/lib/messages/testing/records";
import { KINDS, PATIENT, watchCluster } from "./lag-support";
import { messagesOn, times, valuesOf } from "./messages-support";

const START = Date.now() - 3_600_000;
const SETTINGS = { "log.cleaner.backoff.ms": "200", "log.retention.check.interval.ms": "200" };

describe.each(KINDS)("messages on %s", (kind) => {
  const kafka = watchCluster(kind, SETTINGS);
  const { list, get, search, tail, send, pages } = messagesOn(kafka);

  test.each(["java", "confluent-kafka", "kafkajs"])(
    "what %s writes shows and is found, in every compression",
    async (name) => {
      const topic = `from-${name}`;
      await kafka.createTopic(topic, 3);
      const codecs = ["none", ...CODECS];
      const linesOf = (codec) => sampleLines(`${codec}-订单`, 100);
      await Promise.all(
        codecs.map((compression) =>
          CLIENTS[name].produce(kafka, { topic, compression, lines: linesOf(compression) }),
        ),
      );

      const { items } = await list(topic, { limit: 1000 });
      expect(items.map(({ key, value }) => `${key}:${value}`).sort()).toEqual(codecs.flatMap(linesOf).sort());
      const found = await search(topic, { contains: "number 77" });
      expect(found.items.map(({ key }) => key).sort()).toEqual(
        codecs.map((codec) => `${codec}-订单-77`).sort(),
      );
      expect(await kafka.admin.listGroups()).toEqual({ groups: [] });
    },
  );

  test("REST gives key, value and headers as text, and null, empty and 64-bit numbers exactly", async () => {
    await kafka.createTopic("exact");
    const value = '{"id":9007199254740993}';
    await send("exact", [
      { key: long(42), value, headers: { trace: ["a", "b"] }, timestamp: String(START) },
      { key: "", value: null },
      { key: null, value: "" },
      { key: long(2 ** 24 + 5), value: '{"id":9007199254740992}' },
    ]);

    const { url, token } = kafka.osprey;
    const rest = (query) =>
      fetch(`${url}/api/v1/clusters/${kafka.cluster}/topics/exact/messages?${query}`, {
        headers: { authorization: `Bearer ${token}` },
      });
    const headers = [
      { key: "trace", value: "a" },
      { key: "trace", value: "b" },
    ];
    expect(await (await rest("from=earliest&limit=10")).json()).toMatchObject({
      items: [
        {
          partition: 0,
          offset: "0",
          timestamp: START,
          key: "42",
          value,
          headers,
          keyInfo: { format: "integer" },
        },
        { offset: "1", key: "", value: null },
        { offset: "2", key: null, value: "" },
        { key: "16777221" },
      ],
      cursor: null,
    });
    expect(valuesOf(await (await rest("contains=740993")).json())).toEqual([value]);
    expect(valuesOf(await search("exact", { cel: "value.id == 9007199254740993 && key == 42" }))).toEqual([
      value,
    ]);
    expect((await get("exact", { partition: 0, offset: "0" })).value).toBe(value);

    const bad = ["from=yesterday", "cursor=abc", "regex=(", "cel=value.", "limit=0", "partitions=1"];
    expect(await Promise.all(bad.map(async (query) => (await rest(query)).status))).toEqual([
      400, 400, 400, 400, 400, 404,
    ]);
    await expect(list("never-made")).rejects.toMatchObject({ code: "TOPIC_NOT_FOUND" });
    expect(await kafka.admin.listTopics()).not.toContain("never-made");
  });

  test("pages merge partitions by time, and turn both ways with no gap or repeat", async () => {
    await kafka.createTopic("paged", 4);
    const all = times(230, (index) => ({
      value: String(index),
      partition: (index * index) % 3,
      timestamp: String(START + index),
    }));
    await send("paged", all.slice(0, 100), all.slice(100));
    const inOrder = all.map(({ value }) => value);

    expect(valuesOf(...(await pages("paged", { from: "earliest", limit: 37 })))).toEqual(inOrder);
    const newestFirst = await pages("paged", { limit: 37 });
    expect(valuesOf(...newestFirst)).toEqual(inOrder.toReversed());
    const back = await pages(
      "paged",
      { limit: 37, cursor: newestFirst.at(-1).previousCursor },
      "previousCursor",
    );
    expect(back.map((page) => valuesOf(page))).toEqual(
      newestFirst
        .slice(0, -1)
        .reverse()
        .map((page) => valuesOf(page)),
    );

    const at = (index) => new Date(START + index).toJSON();
    const middle = await list("paged", { from: at(100), to: at(104) });
    expect(valuesOf(middle)).toEqual(inOrder.slice(100, 105));
    expect(valuesOf(await list("paged", { cursor: middle.previousCursor, limit: 2 }))).toEqual(["98", "99"]);
    expect(valuesOf(await list("paged", { partitions: "0, 2-3", from: "2", to: "4" }))).toEqual([
      "6",
      "9",
      "12",
    ]);

    await send("paged", [{ value: "new", partition: 3 }]);
    expect(valuesOf(await list("paged", { limit: 37, cursor: newestFirst[0].cursor }))).toEqual(
      valuesOf(newestFirst[1]),
    );
  });

  test("aborted records are hidden or marked, a last marker ends nothing early, and an open transaction is told", async () => {
    await kafka.createTopic("marked");
    await kafka.transact("marked", 3, (transaction) => transaction.abort());
    await kafka.transact("marked", 60, (transaction) => transaction.commit());
    await expect.poll(async () => (await list("marked")).items.length, PATIENT).toBe(50);

    expect((await list("marked")).items[0].offset).toBe("63");
    expect(await search("marked", { contains: "absent" })).toMatchObject({
      items: [],
      partial: false,
      cursor: null,
      scanned: { records: 60, fraction: 1 },
    });
    const { items } = await list("marked", { from: "earliest", aborted: true, limit: 4 });
    expect(items.map(({ offset, aborted }) => `${offset} ${aborted}`)).toEqual([
      "0 true",
      "1 true",
      "2 true",
      "4 false",
    ]);
    expect((await get("marked", { partition: 0, offset: "1", orNext: true })).offset).toBe("4");
    await expect(get("marked", { partition: 0, offset: "3" })).rejects.toMatchObject({
      code: "MESSAGE_ABSENT",
    });

    await kafka.transact("marked", 2, async (transaction) => {
      expect(await list("marked", { limit: 1 })).toMatchObject({
        items: [{ offset: "63" }],
        scanned: { unsettled: 2 },
      });
      await expect(get("marked", { partition: 0, offset: "65" })).rejects.toMatchObject({
        code: "MESSAGE_NOT_SETTLED",
      });
      await transaction.abort();
    });
  });

  test("a compacted log with sparse offsets gives full pages, and its search ends", async () => {
    await kafka.createTopic("sparse", 1, {
      "cleanup.policy": "compact",
      "min.cleanable.dirty.ratio": "0",
      "segment.ms": "100",
    });
    const kept = (index) => index % 100 === 0;
    await send(
      "sparse",
      ...times(6, (batch) =>
        times(1000, (index) => ({
          key: kept(index) ? `${batch}-${index}` : "same",
          value: kept(index) ? "kept" : "old",
        })),
      ),
    );
    await expect
      .poll(
        async () => {
          await send("sparse", [{ key: "same", value: "roll" }]);
          return (await search("sparse", { contains: "old" })).items.length;
        },
        { ...PATIENT, interval: 300 },
      )
      .toBe(0);

    const read = await pages("sparse", { to: "5999" });
    expect(read.map(({ items }) => items.length)).toEqual([50, 10]);
    expect(read.flatMap(({ items }) => items.map(({ offset }) => Number(offset)))).toEqual(
      times(60, (index) => 5900 - index * 100),
    );
  });

  test("the only match, at offset 3 of 100,000, is found from either end", async () => {
    await kafka.createTopic("haystack");
    await send(
      "haystack",
      ...times(20, (batch) =>
        times(5000, (index) => ({
          value: JSON.stringify({ word: batch === 0 && index === 3 ? "needle" : "straw" }),
        })),
      ),
    );

    for (const filter of [
      { contains: "needle" },
      { regex: "ne+dle" },
      { cel: 'value.word == "needle"', from: "earliest" },
    ]) {
      expect(await search("haystack", filter)).toMatchObject({
        items: [{ offset: "3" }],
        partial: false,
        scanned: { records: 100_000, fraction: 1 },
      });
    }
    expect(await list("haystack", { contains: "needle" })).toMatchObject({
      items: [{ offset: "3" }],
      cursor: null,
    });

    await connected(kafka.client.admin(), async (admin) => {
      // kafkajs deletes only from a topic whose leaders it has looked up.
      await admin.fetchTopicOffsets("haystack");
      await admin.deleteTopicRecords({ topic: "haystack", partitions: [{ partition: 0, offset: "10" }] });
    });
    await expect(get("haystack", { partition: 0, offset: "3" })).rejects.toMatchObject({
      code: "MESSAGE_DELETED",
    });
  });

  test("a tail loses nothing, or counts what it skips, and resumes from its cursor", async () => {
    await kafka.createTopic("tailed", 2);
    await send("tailed", [{ value: "before" }]);
    const whole = await tail("tailed");
    const { cursor } = (await whole.next()).value;
    await send(
      "tailed",
      times(3000, (index) => ({ value: String(index) })),
    );

    async function drain(events) {
      const seen = { values: [], skipped: 0 };
      for await (const event of events) {
        seen.values.push(...valuesOf(event));
        seen.skipped += event.skipped;
        if (seen.values.length + seen.skipped >= 3000) return seen;
      }
    }
    expect((await drain(whole)).values.sort((a, b) => a - b)).toEqual(times(3000, String));
    const { values, skipped } = await drain(await tail("tailed", { cursor, newest: 10 }));
    expect(skipped).toBeGreaterThan(2000);
    expect(values.length + skipped).toBe(3000);
  });

  test("a mask holds in every format, filter and open tail", async () => {
    await kafka.createTopic("secret");
    const card = [{ key: "k", value: '{"id":1,"card":"4111"}' }];
    await send("secret", card, [{ key: "k", value: '{"card":"4111' }]);
    const open = await tail("secret");
    await kafka.api.masking.create({ topics: "sec*", fields: "card" });

    expect(valuesOf(await list("secret"))).toEqual(["•••", '{"id":1,"card":"•••"}']);
    for (const valueFormat of ["text", "json", "hex", "schema", "integer"]) {
      expect(JSON.stringify(valuesOf(await list("secret", { valueFormat })))).not.toMatch(/4111|34313131/);
    }
    const probes = [
      { contains: "4111" },
      { regex: "4\\d11" },
      { contains: "3431", valueFormat: "hex" },
      { cel: 'value.card.startsWith("4")' },
    ];
    for (const probe of probes) expect((await search("secret", probe)).items).toEqual([]);
    expect((await search("secret", { cel: "value.id == 1" })).items).toMatchObject([{ masked: true }]);

    await send("secret", card);
    let event = (await open.next()).value;
    while (event.items.length === 0) event = (await open.next()).value;
    await open.return();
    expect(valuesOf(event)).toEqual(['{"id":1,"card":"•••"}']);
  });

  test("__consumer_offsets shows commits and members", async () => {
    await kafka.createTopic("committed");
    await kafka.commit("readers", "committed", 9007199254740993n);

    const commits = await search("__consumer_offsets", {
      cel: 'key.type == "offset-commit" && key.group == "readers"',
    });
    expect(commits.items).toMatchObject([{ value: expect.stringContaining('"offset":9007199254740993') }]);
    const groups = await search("__consumer_offsets", {
      cel: 'value.members[0].assignment.assignedPartitions[0].topic == "committed"',
    });
    expect(groups.items[0].key).toBe('{"type":"group","group":"readers"}');
  });
});
