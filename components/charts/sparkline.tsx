import type { Metric } from "@/lib/contract/series";
import { LEAST_LAG_PEAK, METRIC_STYLES } from "./chart-spec";

const WIDTH = 88;
const HEIGHT = 22;
const INSET = 1.5;

/** A row's recent trend, scaled from zero. Plain SVG, so that a list does not load the chart library. */
export function Sparkline({ values, metric }: { values: readonly (number | null)[]; metric: Metric }) {
  const { color } = METRIC_STYLES[metric];
  const peak = Math.max(metric === "lag" ? LEAST_LAG_PEAK : 1, ...values.map((value) => value ?? 0));
  const runs: string[][] = [];
  for (const [index, value] of values.entries()) {
    if (value === null) continue;
    if ((values[index - 1] ?? null) === null) runs.push([]);
    const x = INSET + (values.length > 1 ? index / (values.length - 1) : 1) * (WIDTH - 2 * INSET);
    const y = HEIGHT - INSET - (value / peak) * (HEIGHT - 2 * INSET);
    runs.at(-1)?.push(`${x.toFixed(1)},${y.toFixed(1)}`);
  }
  const line = runs.map((run) => `M${run.join(" ")}h0`).join("");
  const area = runs.map((run) => `M${run[0]?.split(",")[0]},${HEIGHT} ${run.join(" ")}V${HEIGHT}`).join("");
  return (
    <svg aria-hidden width={WIDTH} height={HEIGHT} style={{ color }} className="inline-block align-middle">
      <path d={area} fill="currentColor" opacity={0.1} />
      <path d={line} fill="none" stroke="currentColor" strokeWidth={1.25} strokeLinecap="round" />
    </svg>
  );
}
