import { expect, vi } from "vitest";
import { connected } from "@/e2e/support/clients/kafkajs";
import { PATIENT } from "../lag-support";
import { messagesOn } from "../messages-support";

/** Osprey's sending side, and kafkajs to write the originals and read the outcome. */
export function transfersOn(kafka) {
  const call =
    (name) =>
    (topic, input = {}, api = kafka.api) =>
      api.transfers[name]({ cluster: kafka.cluster, topic, ...input });
  const { send } = messagesOn(kafka);
  const countOf = async (topic) =>
    (await kafka.admin.fetchTopicOffsets(topic)).reduce((sum, { high }) => sum + Number(high), 0);

  return {
    send,
    countOf,
    produce: call("produce"),
    draft: call("draft"),
    deadLetter: call("deadLetter"),
    preview: call("previewReplay"),
    replay: call("replay"),
    cancel: call("cancelReplay"),
    exported: async (topic, input) => (await call("export")(topic, input)).text(),
    importText: (topic, text, input) =>
      call("import")(topic, { file: new File([text], "a.jsonl"), ...input }),
    query: (sql, input = {}, api = kafka.api) => api.sql.query({ cluster: kafka.cluster, sql, ...input }),

    async fill(topic, messages, partitions = 1) {
      await kafka.createTopic(topic, partitions);
      await send(topic, messages);
    },

    /** Waits until a replay looks as described, and gives it. */
    async expectReplay({ cluster, topic, id }, expected, api = kafka.api) {
      let seen = {};
      const find = async () =>
        (seen = (await api.transfers.replays({ cluster, topic })).items.find((it) => it.id === id));
      await expect.poll(find, PATIENT).toMatchObject(expected);
      return seen;
    },

    /** Every record of a topic that has no markers, as kafkajs reads it, by partition and offset. */
    async stored(topic) {
      const count = await countOf(topic);
      const records = [];
      const consumer = kafka.client.consumer({ groupId: crypto.randomUUID(), maxWaitTimeInMs: 20 });
      await connected(consumer, async () => {
        await consumer.subscribe({ topic, fromBeginning: true });
        await consumer.run({
          autoCommit: false,
          eachMessage: async ({ partition, message: { key, value, headers, timestamp } }) =>
            void records.push({ partition, key, value, headers, timestamp: Number(timestamp) }),
        });
        await vi.waitFor(() => expect(records).toHaveLength(count), PATIENT);
      });
      return records.sort((a, b) => a.partition - b.partition);
    },
  };
}

export const HOUR_AGO = Date.now() - 3_600_000;

/** What a copy is most likely to change. */
export const AWKWARD = [
  { key: "a", value: '{"id": 9007199254740993, "price": 1.10}', headers: { trace: ["1", "2"], empty: "" } },
  { key: "", value: "" },
  { key: "gone", value: null },
  { key: null, value: '\uFEFF订单 "\\ \r\n\t\u2028\u001b😀' },
  { key: Buffer.from("000000000000002a", "hex"), value: Buffer.from([0xff, 0, 0xfe]) },
  { key: "=1+1", value: "@SUM(A1)", headers: { binary: Buffer.from([0, 0x80]) } },
].map((message, index) => ({ ...message, partition: index % 2, timestamp: String(HOUR_AGO + index) }));

export const withoutTimes = (records) => records.map(({ timestamp: _, ...rest }) => rest);
