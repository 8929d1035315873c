import { stringify } from "csv-stringify/sync";
import type { Series } from "@/lib/contract/history";
import type { Metric } from "@/lib/contract/series";

const HEADINGS: Record<Metric, string> = {
  messagesIn: "messages_in_per_second",
  bytesIn: "bytes_in_per_second",
  bytesOut: "bytes_out_per_second",
  consumed: "consumed_per_second",
  size: "size_bytes",
  lag: "lag",
  lagSeconds: "lag_seconds",
  bytesReceived: "bytes_received_per_second",
  produceRequests: "produce_requests_per_second",
  fetchRequests: "fetch_requests_per_second",
  failedRequests: "failed_requests_per_second",
  produceSeconds: "produce_p99_seconds",
  fetchSeconds: "fetch_p99_seconds",
  cpuPercent: "cpu_percent",
  memory: "memory_bytes",
};

/** Times are UTC, and a gap is a row of empty cells. No name is written, so no cell can hold a formula. */
export function toCsv({ times, metrics }: Series): string {
  const columns = Object.entries(metrics).flatMap(([metric, { mean, peak }]) => [
    { heading: HEADINGS[metric as Metric], values: mean },
    { heading: `${HEADINGS[metric as Metric]}_peak`, values: peak },
  ]);
  return stringify([
    ["time", ...columns.map(({ heading }) => heading)],
    ...times.map((time, index) => [
      new Date(time).toISOString(),
      ...columns.map(({ values }) => values[index]),
    ]),
  ]);
}
