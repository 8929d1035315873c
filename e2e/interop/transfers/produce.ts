import { expect, test } from "vitest";
import { CLIENTS, readTopic } from "@/e2e/support/clients";
import { outcomeOf } from "@/e2e/support/people";
import { times } from "../messages-support";
import { AWKWARD, withoutTimes } from "./support";

/** schemas.test.ts has the three formats that need a schema. */
export function produceTests(kafka, { produce, draft, stored, fill, countOf }) {
  test("Java, confluent-kafka and kafkajs read it, and keys land where Java puts them", async () => {
    await Promise.all([kafka.createTopic("by-osprey", 7), kafka.createTopic("by-java", 7)]);
    const lines = times(40, (index) => `${"订é-k".repeat(9).slice(0, index)}${index}:number ${index}`).sort();
    for (const [key, value] of lines.map((line) => line.split(":")))
      await produce("by-osprey", { key, value });

    const [, ...read] = await Promise.all([
      CLIENTS.java.produce(kafka, { topic: "by-java", lines }),
      ...["java", "confluent-kafka", "kafkajs"].map((name) =>
        CLIENTS[name].consume(kafka, { topic: "by-osprey", group: name, count: lines.length }),
      ),
    ]);
    for (const got of read) expect(got.sort()).toEqual(lines);
    const places = async (topic) => (await readTopic(kafka, topic, "%k %p")).sort();
    expect(await places("by-osprey")).toEqual(await places("by-java"));
  });

  test("formats, headers, a chosen partition and a tombstone arrive as they were given", async () => {
    await kafka.createTopic("formats", 3);
    const headers = [
      { key: "trace", value: "a" },
      { key: "trace", value: "-2", format: "int32" },
    ];
    const json = '{ "id": 9007199254740993 }';
    const first = { key: "42", keyFormat: "int64", value: json, valueFormat: "json", headers, partition: 2 };
    expect(await produce("formats", first)).toEqual({ partition: 2, offset: "0" });
    await produce("formats", { key: "", value: null, partition: 2 });

    expect(withoutTimes(await stored("formats"))).toEqual([
      {
        partition: 2,
        key: Buffer.from("000000000000002a", "hex"),
        value: Buffer.from(json),
        headers: { trace: [Buffer.from("a"), Buffer.from("fffffffe", "hex")] },
      },
      { partition: 2, key: Buffer.alloc(0), value: null, headers: {} },
    ]);
  });

  test("a message that cannot be right is refused with its cause, and makes no topic", async () => {
    await kafka.createTopic("strict", 1, { "cleanup.policy": "compact", "max.message.bytes": "500" });
    const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(600))).toString("hex");
    for (const [input, cause] of [
      [{ value: "a" }, "no key"],
      [{ key: "k", value: "{", valueFormat: "json" }, "its value is not JSON"],
      [{ key: "k", value: "a", partition: 1 }, "no partition 1"],
      [{ key: "k", value: noise, valueFormat: "hex" }, "max.message.bytes"],
      [{ key: "k" }, "value"],
    ]) {
      await expect(produce("strict", input)).rejects.toThrow(cause);
    }
    expect(await countOf("strict")).toBe(0);
    expect(await outcomeOf(produce("__consumer_offsets", { key: "k", value: "a" }))).toBe("TOPIC_RESERVED");
    expect(await outcomeOf(produce("never-made", { value: "a" }))).toBe("TOPIC_NOT_FOUND");
    expect(await kafka.admin.listTopics()).not.toContain("never-made");
  });

  test("a draft, sent as its text spells it, is the message again", async () => {
    const originals = AWKWARD.map((message) => ({ ...message, partition: 0 }));
    await Promise.all([fill("drafted", originals), kafka.createTopic("resent")]);
    for (const offset of originals.keys()) {
      const { key, value, headers } = await draft("drafted", { partition: 0, offset: String(offset) });
      await produce("resent", {
        ...{ key: key?.text ?? null, keyFormat: key?.format },
        ...{ value: value?.text ?? null, valueFormat: value?.format },
        headers,
      });
    }
    const [copies, sources] = await Promise.all([stored("resent"), stored("drafted")]);
    expect(withoutTimes(copies)).toEqual(withoutTimes(sources));
  });
}
