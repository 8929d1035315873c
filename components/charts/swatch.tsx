import type { Metric } from "@/lib/contract/series";
import { METRIC_STYLES } from "./chart-spec";

export function Swatch({ metric }: { metric: Metric }) {
  return (
    <span
      className="h-0.75 w-2.5 shrink-0 rounded-full"
      style={{ background: METRIC_STYLES[metric].color }}
    />
  );
}
