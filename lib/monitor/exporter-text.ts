import { addRate } from "./unknown";

/** Each is matched against a line's name and labels, as `signature` joins them. */
const SERIES = {
  bytesIn: /^kafka_server_brokertopicmetrics_(count name=bytesinpersec|bytesin(persec)?_(total|count))$/,
  bytesOut: /^kafka_server_brokertopicmetrics_(count name=bytesoutpersec|bytesout(persec)?_(total|count))$/,
  failures:
    /^kafka_server_brokertopicmetrics_(count name=failed(produce|fetch)requestspersec|failed(produce|fetch)requests(persec)?_(total|count))$/,
  produceRequests: requestCount("produce"),
  fetchRequests: requestCount("fetchconsumer"),
  produceMs: percentile99("produce"),
  fetchMs: percentile99("fetchconsumer"),
  cpuSeconds: /^process_cpu_seconds_total$/,
  memoryBytes: /^process_resident_memory_bytes$/,
};

function requestCount(request: string) {
  const name = "(count name=requestspersec|requests(persec)?_(total|count))";
  return new RegExp(`^kafka_network_requestmetrics_${name} request=${request}$`);
}

function percentile99(request: string) {
  const name = "(99thpercentile name=totaltimems|totaltimems quantile=0\\.99)";
  return new RegExp(`^kafka_network_requestmetrics_${name} request=${request}$`);
}

/** NaN where the exporter has no such series. */
export type Exported = Record<keyof typeof SERIES, number>;

const LINE =
  /^((?:kafka_server_brokertopicmetrics|kafka_network_requestmetrics|process)_\w+)(?:\{(.*)\})?[ \t]+(\S+)/gim;

/** In this order. Other labels, such as an API's version, only divide a sum. */
const TELLING_LABELS = ["name", "quantile", "request"].map(
  (label) => [label, new RegExp(`(?:^|[, ])${label}="([^"]*)"`, "i")] as const,
);

function signature(name: string, labels: string): string {
  let text = name;
  for (const [label, pattern] of TELLING_LABELS) {
    const value = pattern.exec(labels)?.[1];
    if (value) text += ` ${label}=${value}`;
  }
  return text.toLowerCase();
}

/** Reads a JMX exporter's page, whether it has no rules or those of the exporter's own example for Kafka. */
export function readExported(text: string): Exported {
  const series = Object.entries(SERIES) as [keyof Exported, RegExp][];
  const exported = Object.fromEntries(series.map(([key]) => [key, Number.NaN])) as Exported;
  for (const [, name = "", labels = "", value] of text.matchAll(LINE)) {
    // Most lines of a large broker are one topic's share of a sum that has its own line.
    if (/(^|,)topic="[^"]/.test(labels)) continue;
    const line = signature(name, labels);
    const key = series.find(([, pattern]) => pattern.test(line))?.[0];
    if (key) exported[key] = addRate(exported[key], Number(value));
  }
  return exported;
}
