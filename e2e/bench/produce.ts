import assert from "node:assert/strict";
import { execa } from "execa";
import { createTopics, deleteTopics, recordCount } from "../support/bulk-load";
import { kafkaToolArgs } from "../support/kafka-tools";
import { alternate, type Contestant, type Name, type Results, sides, usage, withBroker } from "./contestants";
import type { Row, Scenario } from "./report";

const RECORD_BYTES = 1024;
/** What `kafka-producer-perf-test.sh` passes. */
const CLIENT_JVM_FLAGS = ["-Xmx512M", "-server", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20"];

interface Pass {
  records: number;
  acks: "1" | "all";
  partitions?: number;
  configs?: Record<string, string>;
}

let passCount = 0;

/** One run of `producer-perf-test` into a new topic, which must then hold exactly what was sent. */
async function pass(broker: Contestant, { records, acks, partitions = 1, configs }: Pass) {
  const topic = `pass-${passCount++}`;
  await createTopics(broker.port, [topic], partitions, configs);
  const args = `--bootstrap-server ${broker.bootstrapServers} --topic ${topic} --num-records ${records}
    --record-size ${RECORD_BYTES} --throughput -1 --command-property acks=${acks}`;
  const command = await kafkaToolArgs("producer-perf-test", args.split(/\s+/), CLIENT_JVM_FLAGS);

  const before = usage(broker);
  const { stdout } = await execa("java", command);
  const cpuSeconds = usage(broker).cpuSeconds - before.cpuSeconds;

  const [, sent, rate] = /^(\d+) records sent, ([\d.]+) records\/sec.*99\.9th/m.exec(stdout) ?? [];
  assert.equal(Number(sent), records, stdout);
  assert.equal(await recordCount(broker.port, [topic], partitions), records);

  // The next pass must not pay for writing this one out.
  await deleteTopics(broker.port, [topic]);
  await execa("sync");
  return { rate: Number(rate), cpuSeconds };
}

/** Runs both brokers, each warmed up by `warmUps`, and adds the row of their peak memory. */
function withWarmBrokers(
  label: string,
  warmUps: Pass[],
  measure: (brokers: Record<Name, Contestant>) => Promise<Row[]>,
) {
  return withBroker("osprey", (osprey) =>
    withBroker("kafka", async (kafka): Promise<Row[]> => {
      for (const broker of [kafka, osprey]) {
        await broker.start();
        for (const warmUp of warmUps) await pass(broker, warmUp);
      }
      const rows = await measure({ osprey, kafka });
      const peaks = { osprey: [usage(osprey).peakMb], kafka: [usage(kafka).peakMb] };
      return [...rows, { work: `Memory, peak of the ${label} runs`, unit: "MB", ...peaks }];
    }),
  );
}

export const produceAcksOne: Scenario = async ({ runs, scaled }) => {
  const work: Pass = { records: scaled(1_000_000), acks: "1" };
  const rows = (state: string, results: Results<{ rate: number; cpuSeconds: number }>): Row[] => [
    { work: `Produce, acks=1, ${state}: broker CPU`, unit: "s", ...sides(results, "cpuSeconds") },
    { work: `Produce, acks=1, ${state}`, unit: "records/s", ...sides(results, "rate") },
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
          { work: `${title}, Kafka with \`flush.messages=1\``, ...rates, kafka: syncing },
          { work: `${title}, Kafka without fsync (its default)`, ...rates },
        );
      }
      return rows;
    },
  );
