import assert from "node:assert/strict";
import { execa } from "execa";
import { kafkaToolArgs } from "../support/kafka-tools";
import { usage, withCpu } from "../support/usage";
import {
  alternate,
  type Both,
  type Contestant,
  type Results,
  sides,
  TOOL_JVM_FLAGS,
  withBoth,
  withBroker,
} from "./contestants";
import { onNewTopic, type TopicPlan } from "./passes";
import type { Row, Scenario } from "./report";

const RECORD_BYTES = 1024;

interface Pass extends TopicPlan {
  records: number;
  acks: "1" | "all";
}

/** One run of `producer-perf-test`. */
const pass = (broker: Contestant, plan: Pass) =>
  onNewTopic(broker, plan, async (topic) => {
    const args = `--bootstrap-server ${broker.bootstrapServers} --topic ${topic} --num-records ${plan.records}
      --record-size ${RECORD_BYTES} --throughput -1 --command-property acks=${plan.acks}`;
    const command = await kafkaToolArgs("producer-perf-test", args.split(/\s+/), TOOL_JVM_FLAGS);
    return withCpu(broker.pids(), async () => {
      const { stdout } = await execa("java", command);
      const [, sent, rate] = /^(\d+) records sent, ([\d.]+) records\/sec.*99\.9th/m.exec(stdout) ?? [];
      assert.equal(Number(sent), plan.records, stdout);
      return { rate: Number(rate) };
    });
  });

/** Runs both brokers, each warmed up by `warmUps`, and adds the row of their peak memory. */
const withWarmBrokers = (label: string, warmUps: Pass[], measure: (brokers: Both) => Promise<Row[]>) =>
  withBoth(
    () => ({}),
    async (brokers): Promise<Row[]> => {
      for (const warmUp of warmUps) await alternate(1, (name) => pass(brokers[name], warmUp));
      const rows = await measure(brokers);
      const peaks = sides(await alternate(1, async (name) => usage(...brokers[name].pids())), "peakMb");
      return [...rows, { work: `Memory, peak of the ${label} runs`, unit: "MB", ...peaks, target: 5 }];
    },
  );

export const produceAcksOne: Scenario = async ({ runs, scaled }) => {
  const work: Pass = { records: scaled(1_000_000), acks: "1" };
  const rows = (state: string, results: Results<{ rate: number; cpuSeconds: number }>): Row[] => [
    { work: `Produce, acks=1, ${state}: broker CPU`, unit: "s", ...sides(results, "cpuSeconds"), target: 2 },
    { work: `Produce, acks=1, ${state}`, unit: "records/s", ...sides(results, "rate"), target: 1.3 },
  ];

  const warm = await withWarmBrokers("acks=1", [work, work], async (brokers) =>
    rows("warm", await alternate(runs, (name) => pass(brokers[name], work))),
  );
  const fresh = await alternate(runs, (name) =>
    withBroker(name, async (broker) => {
      await broker.start();
      return pass(broker, work);
    }),
  );
  return [...rows("fresh", fresh), ...warm];
};

export const produceAcksAll: Scenario = ({ runs, scaled }) =>
  withWarmBrokers(
    "acks=all",
    [{ records: scaled(1_000_000), acks: "all", partitions: 16 }],
    async (brokers) => {
      const rows: Row[] = [];
      for (const partitions of [1, 16]) {
        const work: Pass = { records: scaled(400_000), acks: "all", partitions };
        const syncing: number[] = [];
        const results = await alternate(runs, async (name) => {
          if (name === "kafka")
            syncing.push((await pass(brokers.kafka, { ...work, configs: { "flush.messages": "1" } })).rate);
          return pass(brokers[name], work);
        });
        const title = `Produce, acks=all, ${partitions} partition${partitions > 1 ? "s" : ""}`;
        const rates = { unit: "records/s", ...sides(results, "rate") } as const;
        rows.push(
          { work: `${title}, Kafka with \`flush.messages=1\``, ...rates, peer: syncing, target: 3 },
          { work: `${title}, Kafka without fsync (its default)`, ...rates },
        );
      }
      return rows;
    },
  );
