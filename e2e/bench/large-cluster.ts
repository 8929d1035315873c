import { setTimeout as delay } from "node:timers/promises";
import type { Osprey } from "../support/osprey";
import { usage } from "../support/usage";
import { answerTimes, READS } from "./answer-times";
import { alternate, type Contestant, sides, withBroker } from "./contestants";
import { fill, largeSize, type Size } from "./large-fill";
import { median, type Row, repeat, type Scenario } from "./report";
import { costOfWatching, cpuPercentOf, scrape, timeLagTool, timeTopicList, watch } from "./watching";

const SMALL: Size = { topics: 10, groups: 7 };
const SAMPLE_INTERVAL_MS = 5_000;
const READING_MS = 2 * SAMPLE_INTERVAL_MS;
const RULES = 500;

/** Apache Kafka, filled, with a dashboard that watches it. */
export const withWatched = <Result>(
  size: Size,
  use: (osprey: Osprey, kafka: Contestant) => Promise<Result>,
) =>
  withBroker("kafka", async (kafka) => {
    await kafka.start();
    await fill(kafka, size);
    const osprey = await watch(kafka);
    return use(osprey, kafka).finally(() => osprey.stop());
  });

/** The first round loads the pages' code, and is not counted. */
const warmAnswerTimes = async (osprey: Osprey, runs: number) => {
  await answerTimes(osprey, READING_MS / 2);
  return repeat(runs, () => answerTimes(osprey, READING_MS));
};

/** Each is checked against every group at every sample, and none fires. */
async function addRules({ api }: Osprey, count: number) {
  for (let rule = 0; rule < count; rule++) {
    await api.alertRules.create({
      name: `rule ${rule}`,
      type: "lag",
      names: `group-${rule}*`,
      threshold: 1e6,
    });
  }
}

/** What a tenth of the cluster costs, times ten. */
const tenTenths = ({ topics, groups }: Size, runs: number) => {
  const size = { topics: Math.ceil(topics / 10), groups: Math.ceil(groups / 10) };
  return withWatched(size, async (osprey) => {
    const later = await repeat(runs + 1, () => delay(SAMPLE_INTERVAL_MS).then(() => scrape(osprey, size)));
    const times = (field: "sampleMs" | "scrapeMs") => later.slice(1).map((run) => 10 * run[field]);
    return { sampleMs: times("sampleMs"), scrapeMs: times("scrapeMs") };
  });
};

export const largeCluster: Scenario = async (plan) => {
  const { runs } = plan;
  const size = largeSize(plan);
  const small = await withWatched(SMALL, async (osprey, kafka) => {
    await scrape(osprey, SMALL);
    return { times: await warmAnswerTimes(osprey, runs), idle: await costOfWatching(osprey, kafka) };
  });
  const tenfold = await tenTenths(size, runs);

  return withWatched(size, async (osprey, kafka): Promise<Row[]> => {
    const first = await scrape(osprey, size);
    const times = await warmAnswerTimes(osprey, runs);
    const watched = await repeat(runs, async () => ({
      ...(await costOfWatching(osprey, kafka)),
      ...(await scrape(osprey, size)),
    }));
    const listing = await alternate(runs, (name) => timeTopicList(name === "osprey" ? osprey : kafka, size));
    const peaks = { osprey: [usage(osprey.pid()).peakMb], peer: [usage(...kafka.pids()).peakMb] };
    await addRules(osprey, RULES);
    const ruled = await costOfWatching(osprey, kafka);
    await osprey.kill();
    const unwatched = await cpuPercentOf(kafka.pids());
    const tool = await repeat(runs, () => timeLagTool(kafka, size));

    const of = (field: keyof (typeof watched)[number]) => watched.map((run) => run[field]);
    const ofRead = (results: number[][], index: number) => results.map((run) => run[index] as number);
    const reads = READS.map(({ name }, index): Row => {
      return {
        work: `${name}, against 10 topics`,
        unit: "ms",
        osprey: ofRead(times, index),
        peer: ofRead(small.times, index),
        target: 0.5,
      };
    });
    const slowest = reads.map((row) => row.osprey).sort((a, b) => median(b) - median(a))[0] ?? [];
    return [
      { work: "The first sample after a start", unit: "ms", osprey: [first.sampleMs], peer: tool },
      { work: "A later sample", unit: "ms", osprey: of("sampleMs"), peer: tool, target: 15 },
      { work: "`/metrics`", unit: "ms", osprey: of("scrapeMs"), peer: tool, target: 50 },
      { work: "The slowest list, detail or chart", unit: "ms", osprey: slowest, peer: tool, target: 50 },
      ...reads,
      ...(["sampleMs", "scrapeMs"] as const).map((field): Row => {
        const work = `${field === "sampleMs" ? "A sample" : "`/metrics`"}, against ten times that of 300 topics`;
        return { work, unit: "ms", osprey: of(field), peer: tenfold[field], target: 1 };
      }),
      { work: "Watching it: Osprey's CPU", unit: "% of a core", osprey: of("ospreyPercent"), target: 10 },
      {
        work: `The same with ${RULES} alert rules`,
        unit: "% of a core",
        osprey: [ruled.ospreyPercent],
        target: 10,
      },
      { work: "Kafka's CPU while nobody watches", unit: "% of a core", osprey: [unwatched] },
      {
        work: "Watching it: Kafka's CPU beyond that",
        unit: "% of a core",
        osprey: of("kafkaPercent").map((percent) => percent - unwatched),
        target: 10,
      },
      {
        work: "Watching 10 topics: Osprey's CPU",
        unit: "% of a core",
        osprey: [small.idle.ospreyPercent],
        target: 1,
      },
      { work: "Peak memory, against Kafka's", unit: "MB", ...peaks, target: 3 },
      {
        work: "`osprey topics`, against `topics --list`",
        unit: "ms",
        ...sides(listing, "durationMs"),
        target: 4,
      },
    ];
  });
};
