import type { Metric, SeriesKind } from "@/lib/contract/series";

/** The figures of all subjects of one kind. `metrics[m][i]` belongs to `names[i]`; NaN means unknown. */
export interface SampleTable {
  /** Topic or group names, broker ids, or `[""]` for the cluster. */
  names: readonly string[];
  metrics: Partial<Record<Metric, ArrayLike<number>>>;
}

export interface HistorySample {
  cluster: string;
  /** Another id behind the same name starts a new history. */
  clusterId: string;
  time: number;
  tables: Record<SeriesKind, SampleTable>;
}
