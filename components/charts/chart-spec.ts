import type { AmountUnit } from "@/components/ui/amount";
import type { Metric } from "@/lib/contract/series";

export const METRIC_STYLES: Record<Metric, { unit: AmountUnit; color: string }> = {
  messagesIn: { unit: "rate", color: "var(--color-series-1)" },
  consumed: { unit: "rate", color: "var(--color-series-2)" },
  bytesIn: { unit: "byteRate", color: "var(--color-series-1)" },
  bytesOut: { unit: "byteRate", color: "var(--color-series-2)" },
  size: { unit: "bytes", color: "var(--color-series-1)" },
  lag: { unit: "count", color: "var(--color-series-3)" },
  lagSeconds: { unit: "seconds", color: "var(--color-series-3)" },
  bytesReceived: { unit: "byteRate", color: "var(--color-series-1)" },
  produceRequests: { unit: "rate", color: "var(--color-series-1)" },
  fetchRequests: { unit: "rate", color: "var(--color-series-2)" },
  failedRequests: { unit: "rate", color: "var(--color-critical)" },
  produceSeconds: { unit: "seconds", color: "var(--color-series-1)" },
  fetchSeconds: { unit: "seconds", color: "var(--color-series-2)" },
  cpuPercent: { unit: "count", color: "var(--color-series-3)" },
  memory: { unit: "bytes", color: "var(--color-series-3)" },
};

/** The metrics that each chart draws together. They share a unit. */
export const CHARTS = {
  throughput: ["messagesIn", "consumed"],
  lag: ["lag"],
  timeLag: ["lagSeconds"],
  bytes: ["bytesIn"],
  size: ["size"],
  traffic: ["bytesReceived", "bytesOut"],
  requests: ["produceRequests", "fetchRequests", "failedRequests"],
  produceTime: ["produceSeconds"],
  fetchTime: ["fetchSeconds"],
  cpu: ["cpuPercent"],
  memory: ["memory"],
} as const satisfies Record<string, readonly [Metric, ...Metric[]]>;

export type ChartName = keyof typeof CHARTS;

/** Pixels beside the plot, which the zoom needs in order to turn a position into a time. */
export const PLOT_INSET = { left: 64, right: 16 };

/** Scales without an axis reach at least this, so that a healthy group's few messages in flight look calm. */
export const LEAST_LAG_PEAK = 100;
