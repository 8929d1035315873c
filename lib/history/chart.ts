import type { Series } from "@/lib/contract/history";
import { METRICS } from "@/lib/contract/series";
import { type Points, rollUp } from "./points";
import type { Tier } from "./tiers";

const MAX_POINTS = 750;
const STEPS_MS = [1, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 21_600, 86_400].map((s) => s * 1000);

/** A float32 has seven digits; as a double it would show nine more, of noise. */
export function readable(value: number): number | null {
  if (Number.isNaN(value)) return null;
  return Number.isInteger(value) ? value : Number(value.toPrecision(7));
}

/** Points further apart than this have a gap between them. The sampler spaces itself out when it is slow. */
export function gapThresholdMs(times: number[], stepMs: number, sampleIntervalMs: number): number {
  const distances = Float64Array.from(
    times.slice(1),
    (time, index) => time - (times[index] as number),
  ).sort();
  const usual = distances.length >= 3 ? (distances[(distances.length - 1) >> 1] as number) : 0;
  return Math.max(1.5 * stepMs, 2.5 * sampleIntervalMs, stepMs < 60_000 ? 2.5 * usual : 0);
}

/** Thins points to what a chart can show, and makes gaps explicit. */
export function toChart(
  stored: Points,
  tier: Tier,
  spanMs: number,
  sampleIntervalMs: number,
): Pick<Series, "stepMs" | "times" | "metrics"> {
  const fitting = STEPS_MS.find((step) => step * MAX_POINTS >= spanMs) ?? (STEPS_MS.at(-1) as number);
  const stepMs = tier.stepMs === 0 && stored.times.length <= MAX_POINTS ? 0 : Math.max(tier.stepMs, fitting);
  const points = stepMs ? rollUp(stored, stepMs) : stored;

  const gapMs = gapThresholdMs(points.times, stepMs, sampleIntervalMs);
  const times: number[] = [];
  const indexes: number[] = [];
  points.times.forEach((time, index) => {
    const previous = points.times[index - 1] ?? time;
    if (time - previous > gapMs) {
      times.push(previous + (stepMs || sampleIntervalMs));
      indexes.push(-1);
    }
    times.push(time);
    indexes.push(index);
  });

  const metrics: Series["metrics"] = {};
  const pick = (values: Float32Array) => indexes.map((index) => readable(values[index] ?? Number.NaN));
  for (const metric of METRICS) {
    const column = points.columns.get(metric);
    if (!column || column.mean.every(Number.isNaN)) continue;
    const mean = pick(column.mean);
    metrics[metric] = { mean, peak: stepMs ? pick(column.peak) : mean };
  }
  return { stepMs, times, metrics };
}
