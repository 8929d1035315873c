import assert from "node:assert/strict";
import { execa } from "execa";
import { kafkaToolArgs } from "../support/kafka-tools";
import { orderOf } from "../support/orders";
import { OSPREY_BIN } from "../support/osprey";
import { alternateWarm, type Name, sides, TOOL_JVM_FLAGS, withBroker } from "./contestants";
import { onNewTopic } from "./passes";
import type { Row, Scenario } from "./report";
import { watch } from "./watching";

/** `osprey produce` and `osprey consume` against Kafka's console tools, from spawn to exit, on Apache Kafka. */
export const consoleTools: Scenario = ({ runs, scaled }) =>
  withBroker("kafka", async (kafka) => {
    await kafka.start();
    const osprey = await watch(kafka);

    async function run(name: Name, verb: "produce" | "consume", topic: string, count: number, input: string) {
      const env = { OSPREY_URL: osprey.url, OSPREY_TOKEN: osprey.token };
      if (name === "osprey") return execa(process.execPath, [OSPREY_BIN, verb, topic], { env, input });
      const flags = ["--bootstrap-server", kafka.bootstrapServers, "--topic", topic];
      if (verb === "consume") flags.push("--from-beginning", "--max-messages", String(count));
      return execa("java", await kafkaToolArgs(`console-${verb}r`, flags, TOOL_JVM_FLAGS), { input });
    }

    async function compare(records: number): Promise<Row[]> {
      const lines = Array.from({ length: records }, (_, id) => JSON.stringify(orderOf(id))).join("\n");
      const results = await alternateWarm(runs, (name) =>
        onNewTopic(kafka, { records }, async (topic) => {
          const sent = await run(name, "produce", topic, records, lines);
          const read = await run(name, "consume", topic, records, "");
          assert(read.stdout === lines, `${name} read other lines than it sent`);
          return { produce: sent.durationMs, consume: read.durationMs };
        }),
      );
      return (["produce", "consume"] as const).map((verb) => ({
        work: `\`osprey ${verb}\`, ${records.toLocaleString("en")} lines`,
        unit: "ms",
        ...sides(results, verb),
        target: 2,
      }));
    }

    try {
      return [...(await compare(100)), ...(await compare(scaled(200_000)))];
    } finally {
      await osprey.stop();
    }
  });
