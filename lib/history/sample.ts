import type { Mark } from "@/lib/contract/history";
import type { Metric, SeriesKind } from "@/lib/contract/series";

/**
 * Every stored series: the metrics of the charts, and what else a rule's preview needs.
 * The order is part of the stored format: add at the end. Their mask is a float32, so 24 fit.
 */
export const SIGNALS = [
  "messagesIn",
  "bytesIn",
  "bytesOut",
  "consumed",
  "size",
  "lag",
  "lagSeconds",
  "status", // of a group: its place in STATUSES
  "secondsUntilLoss", // of a group: 0 when records are lost, Infinity when none are at risk
  "diskPercent", // of a broker
  "down", // of a broker or the cluster: 1 or 0
  "offlinePartitions", // of a topic
  "underReplicated", // of a topic
  "bytesReceived", // of a broker, like the next seven
  "produceRequests",
  "fetchRequests",
  "failedRequests",
  "produceSeconds",
  "fetchSeconds",
  "cpuPercent",
  "memory",
] as const;
export type Signal = Metric | (typeof SIGNALS)[number];

/** The figures of all subjects of one kind. `metrics[m][i]` belongs to `names[i]`; NaN means unknown. */
export interface SampleTable {
  /** Topic or group names, broker ids, or `[""]` for the cluster. */
  names: readonly string[];
  metrics: Partial<Record<Signal, ArrayLike<number>>>;
}

export interface HistorySample {
  cluster: string;
  /** Another id behind the same name starts a new history. */
  clusterId: string;
  time: number;
  tables: Record<SeriesKind, SampleTable>;
  /** What this sample saw happen, such as rebalances. */
  marks?: readonly Mark[];
}
