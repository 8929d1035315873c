import assert from "node:assert/strict";
import { execa } from "execa";
import { API_PREFIX } from "@/lib/contract/paths";
import { MAX_RATE } from "@/lib/contract/transfers-fields";
import { poll } from "../support/poll";
import { alternateWarm, type Name } from "./contestants";
import { JSON_TOPIC, withOrders } from "./json-topic";
import { onNewTopic } from "./passes";
import { type Row, type Scenario, timeMs } from "./report";
import { CLUSTER } from "./watching";

/** The whole topic as a file, and into another topic, against the nearest that kcat can do. */
export const transfers: Scenario = (plan) =>
  withOrders(plan, async ({ kafka, osprey, count, kcat }) => {
    async function compare(
      work: string,
      measure: (name: Name) => Promise<number>,
      target?: number,
    ): Promise<Row> {
      const times = await alternateWarm(plan.runs, measure);
      return { work, unit: "ms", osprey: times.osprey, peer: times.kafka, target };
    }

    const address = `${osprey.url}${API_PREFIX}/clusters/${CLUSTER}/topics/${JSON_TOPIC}/export`;
    const printers = {
      osprey: `curl -sSf -H 'Authorization: Bearer ${osprey.token}' ${address}`,
      kafka: `${kcat(JSON_TOPIC)} -J`,
    };
    async function print(name: Name) {
      const { stdout, durationMs } = await execa("sh", ["-c", `${printers[name]} | wc -l`]);
      assert.equal(Number(stdout), count);
      return durationMs;
    }

    async function replay(topic: string) {
      const place = { cluster: CLUSTER, topic };
      await osprey.api.transfers.replay({ ...place, fromTopic: JSON_TOPIC, ratePerSecond: MAX_RATE });
      await poll(
        () => osprey.api.transfers.replays(place),
        ({ items }) => items[0]?.state !== "running",
        50,
      );
    }
    const pipe = (topic: string) =>
      execa("sh", [
        "-c",
        `${kcat(JSON_TOPIC)} | kcat -P -b ${kafka.bootstrapServers} -t ${topic} -X enable.idempotence=true`,
      ]);
    const copy = (name: Name) =>
      onNewTopic(kafka, { partitions: 6, records: count }, (topic) =>
        timeMs(() => (name === "osprey" ? replay(topic) : pipe(topic))),
      );

    return [
      await compare("Export as JSON Lines, against kcat -J", print, 2),
      await compare("Replay with its check, against kcat piped to kcat", copy),
    ];
  });
