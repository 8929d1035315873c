import { BROKER_METRICS, type Metric } from "@/lib/contract/series";
import type { HistorySample, SampleTable } from "@/lib/history/sample";
import type { Broker, Inflow, LagFigures, Snapshot } from "./snapshot";
import { addRate } from "./unknown";

type Readers<Subject> = Partial<Record<Metric, (subject: Subject) => number | bigint | null>>;

function tableOf<Subject>(
  subjects: Subject[],
  nameOf: (subject: Subject) => string,
  readers: Readers<Subject>,
) {
  const table: SampleTable = { names: subjects.map(nameOf), metrics: {} };
  for (const [metric, read] of Object.entries(readers)) {
    table.metrics[metric as Metric] = subjects.map((subject) => Number(read(subject) ?? Number.NaN));
  }
  return table;
}

const LOG: Readers<Inflow & { size: bigint | null }> = {
  messagesIn: ({ messagesIn }) => messagesIn,
  bytesIn: ({ bytesIn }) => bytesIn,
  size: ({ size }) => size,
};

const LAG: Readers<Pick<LagFigures, "consumed" | "lag" | "lagSeconds">> = {
  consumed: ({ consumed }) => consumed,
  lag: ({ lag }) => lag,
  lagSeconds: ({ lagSeconds }) => lagSeconds,
};

const SCRAPED: Readers<Broker> = Object.fromEntries(
  BROKER_METRICS.map((metric) => [
    metric,
    ({ scrape }: Broker) => (scrape && "figures" in scrape ? scrape.figures[metric] : null),
  ]),
);

/** A sum that leaves something out would look like a recovery or a lull, so it is a gap. */
const GAP = {
  messagesIn: Number.NaN,
  bytesIn: Number.NaN,
  consumed: Number.NaN,
  lagSeconds: Number.NaN,
  size: null,
  lag: null,
};

export function historySample(cluster: string, snapshot: Snapshot): HistorySample {
  const { clusterId, sampledAt, totals, brokers, marks } = snapshot;
  const topics = [...snapshot.topics.values()].map((topic) =>
    topic.messages === null ? { ...topic, ...GAP } : topic,
  );
  const groups = [...snapshot.groups.values()].map(({ name, figures, subscriptions }) => {
    if (figures.incomplete) return { name, ...GAP };
    const messagesIn = subscriptions.reduce((sum, { topic }) => addRate(sum, topic.messagesIn), Number.NaN);
    return { name, messagesIn, consumed: figures.consumed, lag: figures.lag, lagSeconds: figures.lagSeconds };
  });
  const tables = {
    cluster: tableOf([totals.incomplete ? GAP : totals], () => "", { ...LOG, ...LAG }),
    broker: tableOf([...brokers], ({ id }) => String(id), { ...LOG, ...SCRAPED }),
    topic: tableOf(topics, ({ name }) => name, { ...LOG, ...LAG }),
    group: tableOf(groups, ({ name }) => name, { messagesIn: ({ messagesIn }) => messagesIn, ...LAG }),
  };
  return { cluster, clusterId, time: sampledAt, tables, marks };
}
