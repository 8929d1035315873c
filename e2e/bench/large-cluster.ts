import assert from "node:assert/strict";
import { execa } from "execa";
import { commitOffsets, createTopics, writeToEveryPartition } from "../support/bulk-load";
import { kafkaToolArgs } from "../support/kafka-tools";
import { type Osprey, startOsprey } from "../support/osprey";
import { poll } from "../support/poll";
import { type Contestant, withBroker } from "./contestants";
import type { Scenario } from "./report";

const PARTITIONS = 5;
const TOPICS_PER_GROUP = 5;
const RECORDS = 10;
const COMMITTED = 3;
const WARM_AFTER_SAMPLES = 4;
/** What `kafka-consumer-groups.sh` passes. */
const TOOL_JVM_FLAGS = ["-Xmx256M", "-server", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20"];

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Returns the lag of all groups together. */
async function fill({ port }: Contestant, topicCount: number, groupCount: number) {
  const topics = Array.from({ length: topicCount }, (_, index) => `topic-${index}`);
  await createTopics(port, topics, PARTITIONS);
  await writeToEveryPartition(port, topics, PARTITIONS, RECORDS);
  const groups = Array.from({ length: groupCount }, (_, group) => ({
    groupId: `group-${group}`,
    topics: Array.from(
      { length: TOPICS_PER_GROUP },
      (_, step) => `topic-${(group * TOPICS_PER_GROUP + step) % topicCount}`,
    ),
  }));
  await commitOffsets(port, groups, PARTITIONS, COMMITTED);
  return groupCount * TOPICS_PER_GROUP * PARTITIONS * (RECORDS - COMMITTED);
}

async function timeTool({ bootstrapServers }: Contestant, expectedLag: number) {
  const args = ["--bootstrap-server", bootstrapServers, "--describe", "--all-groups", "--timeout", "120000"];
  const { stdout, durationMs } = await execa(
    "java",
    await kafkaToolArgs("consumer-groups", args, TOOL_JVM_FLAGS),
  );
  const lags = stdout
    .split("\n")
    .flatMap((line) => (line.startsWith("group-") ? Number(line.split(/\s+/)[5]) : []));
  assert.equal(sum(lags), expectedLag);
  return durationMs;
}

const valuesOf = (metrics: string, name: string) =>
  [...metrics.matchAll(new RegExp(`^${name}\\{.*\\} (\\S+)$`, "gm"))].map(([, value]) => Number(value));

/** The next sample after the one taken at `previousTime`, as `/metrics` reports it. */
async function nextSample({ url, token }: Osprey, expectedLag: number, previousTime?: number) {
  async function scrape() {
    const startedMs = performance.now();
    const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
    const metrics = await response.text();
    const scrapeMs = performance.now() - startedMs;
    return { metrics, scrapeMs, time: valuesOf(metrics, "osprey_sample_timestamp_seconds")[0] };
  }
  const { metrics, scrapeMs, time } = await poll(
    scrape,
    (scraped) => scraped.time && scraped.time !== previousTime,
    700,
  );
  assert.equal(sum(valuesOf(metrics, "kafka_consumergroup_lag")), expectedLag);
  return { time, scrapeMs, sampleMs: 1000 * sum(valuesOf(metrics, "osprey_sample_duration_seconds")) };
}

async function timeOsprey({ bootstrapServers }: Contestant, expectedLag: number) {
  const args = ["--cluster", `large=${bootstrapServers}`, "--no-broker", "--sample-interval", "2s"];
  const osprey = await startOsprey({ args, pages: false });
  try {
    const first = await nextSample(osprey, expectedLag);
    let latest = first;
    for (let count = 0; count < WARM_AFTER_SAMPLES; count++)
      latest = await nextSample(osprey, expectedLag, latest.time);
    return { firstMs: first.sampleMs, warmMs: latest.sampleMs, scrapeMs: latest.scrapeMs };
  } finally {
    await osprey.stop();
  }
}

/** Both sides watch the same Apache Kafka: Osprey's dashboard, and Kafka's `consumer-groups` tool. */
export const largeCluster: Scenario = ({ runs, scaled }) =>
  withBroker("kafka", async (broker) => {
    await broker.start();
    const lag = await fill(broker, Math.max(scaled(3_000), TOPICS_PER_GROUP), scaled(2_000));
    await timeTool(broker, lag);

    const kafka: number[] = [];
    const watched = [];
    for (let run = 0; run < runs; run++) {
      kafka.push(await timeTool(broker, lag));
      watched.push(await timeOsprey(broker, lag));
    }
    return [
      {
        work: "Large cluster: the first sample after start",
        unit: "ms",
        osprey: watched.map((run) => run.firstMs),
        kafka,
      },
      { work: "Large cluster: a later sample", unit: "ms", osprey: watched.map((run) => run.warmMs), kafka },
      { work: "Large cluster: `/metrics`", unit: "ms", osprey: watched.map((run) => run.scrapeMs), kafka },
    ];
  });
