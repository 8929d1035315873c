import { connected, PRODUCER_OPTIONS } from "@/e2e/support/clients/kafkajs";

/** Writes with kafkajs and reads through Osprey's API, on a cluster of `watchCluster`. */
export function messagesOn(kafka) {
  const call =
    (name) =>
    (topic, input = {}, options = {}) =>
      kafka.api.messages[name]({ cluster: kafka.cluster, topic, ...input }, options);
  const [list, get, search, tail] = ["list", "get", "search", "tail"].map(call);
  return {
    list,
    get,
    tail,

    /** Each argument is a request of its own. */
    send: (topic, ...requests) =>
      connected(kafka.client.producer({ ...PRODUCER_OPTIONS, idempotent: false }), async (producer) => {
        for (const messages of requests) await producer.send({ topic, messages });
      }),

    /** The final event, with the matches of all. */
    async search(topic, input) {
      const events = [];
      for await (const event of await search(topic, input)) events.push(event);
      return { ...events.at(-1), items: events.flatMap(({ items }) => items) };
    },

    /** Follows one of the two cursors to its end. */
    async pages(topic, input, turn = "cursor") {
      const pages = [await list(topic, input)];
      while (pages.at(-1)[turn]) pages.push(await list(topic, { ...input, cursor: pages.at(-1)[turn] }));
      return pages;
    },
  };
}

export const valuesOf = (...pages) => pages.flatMap(({ items }) => items.map(({ value }) => value));

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
