import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execa } from "execa";
import { type KafkaTool, kafkaToolArgs } from "../support/kafka-tools";
import { OSPREY_BIN, type Osprey, startOsprey } from "../support/osprey";
import { poll } from "../support/poll";
import { withCpu } from "../support/usage";
import { type Contestant, TOOL_JVM_FLAGS } from "./contestants";
import { lagOf, type Size } from "./large-fill";

export const CLUSTER = "watched";
/** Four samples at the default interval. */
const CPU_WINDOW_MS = 20_000;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** A dashboard with its default settings. */
export const watch = ({ bootstrapServers }: Contestant) =>
  startOsprey({
    args: ["--cluster", `${CLUSTER}=${bootstrapServers}`, "--no-broker", "--sample-interval", "5s"],
  });

export const runTool = async ({ bootstrapServers }: Contestant, tool: KafkaTool, ...args: string[]) =>
  execa("java", await kafkaToolArgs(tool, ["--bootstrap-server", bootstrapServers, ...args], TOOL_JVM_FLAGS));

export async function timeLagTool(broker: Contestant, size: Size) {
  const { stdout, durationMs } = await runTool(
    broker,
    "consumer-groups",
    "--describe",
    "--all-groups",
    "--timeout",
    "120000",
  );
  const lags = stdout
    .split("\n")
    .flatMap((line) => (line.startsWith("group-") ? Number(line.split(/\s+/)[5]) : []));
  assert.equal(sum(lags), lagOf(size));
  return durationMs;
}

/** `osprey topics` or Kafka's `topics --list`, from spawn to exit. */
export async function timeTopicList(lister: Osprey | Contestant, size: Size) {
  const { stdout, durationMs } = await ("token" in lister
    ? execa(process.execPath, [OSPREY_BIN, "topics", "--url", lister.url], {
        env: { OSPREY_TOKEN: lister.token },
      })
    : runTool(lister, "topics", "--list"));
  assert.equal(stdout.match(/^topic-/gm)?.length, size.topics);
  return { durationMs };
}

const valuesOf = (metrics: string, name: string) =>
  [...metrics.matchAll(new RegExp(`^${name}\\{.*\\} (\\S+)$`, "gm"))].map(([, value]) => Number(value));

/** The latest sample, as `/metrics` reports it. */
export async function scrape({ url, token, api, dataDir }: Osprey, size: Size) {
  await poll(
    () => api.clusters.list({}),
    ({ items }) => items[0]?.sampledAt,
    50,
  );
  // Turning 20 MB into a string here would take longer than the answer does.
  const file = join(dataDir, "scraped.txt");
  const flags = ["-sSf", "-H", `Authorization: Bearer ${token}`, "-o", file, "-w", "%{time_total}"];
  const scrapeMs =
    1000 * Number((await execa("curl", [...flags, `${url}/metrics`], { env: { LC_ALL: "C" } })).stdout);
  const metrics = await readFile(file, "utf8");
  assert.equal(sum(valuesOf(metrics, "kafka_consumergroup_lag")), lagOf(size));
  return { scrapeMs, sampleMs: 1000 * sum(valuesOf(metrics, "osprey_sample_duration_seconds")) };
}

export const cpuPercentOf = async (pids: (number | undefined)[]) =>
  (await withCpu(pids, () => delay(CPU_WINDOW_MS, {}))).cpuPercent;

/** What both sides use while nobody looks at a page. */
export async function costOfWatching(osprey: Osprey, kafka: Contestant) {
  const [ospreyPercent, kafkaPercent] = await Promise.all([
    cpuPercentOf([osprey.pid()]),
    cpuPercentOf(kafka.pids()),
  ]);
  return { ospreyPercent, kafkaPercent };
}
