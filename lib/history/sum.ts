import { setImmediate as nextTurn } from "node:timers/promises";
import type { Metric } from "@/lib/contract/series";
import type { Subject } from "./frame";
import { type Points, unknowns } from "./points";

const SUBJECTS_PER_READ = 20;

/** A subject, and which of its metrics count. */
export interface Part extends Subject {
  metrics: readonly Metric[];
}

/**
 * Adds up some parts of a whole, at the whole's times; time lag is the worst one's. Where the whole has a gap, so
 * has the sum. The parts' peaks need not have coincided, so the sum has none above its mean.
 */
export async function sumOfParts(
  whole: Points,
  parts: Part[],
  read: (subjects: Subject[]) => Promise<Points[]>,
): Promise<Points> {
  const indexOf = new Map(whole.times.map((time, index) => [time, index]));
  const sums: Points = { times: whole.times, columns: new Map() };

  function add({ times, columns }: Points, metric: Metric) {
    const [values, own] = [columns.get(metric)?.mean, whole.columns.get(metric)?.mean];
    if (!values || !own) return;
    const sum = sums.columns.get(metric)?.mean ?? unknowns(own.length);
    sums.columns.set(metric, { mean: sum, peak: sum });
    times.forEach((time, at) => {
      const [index = -1, value = Number.NaN] = [indexOf.get(time), values[at]];
      if (Number.isNaN(value) || Number.isNaN(own[index] ?? Number.NaN)) return;
      const before = sum[index] || 0;
      sum[index] = metric === "lagSeconds" ? Math.max(before, value) : before + value;
    });
  }

  for (let first = 0; first < parts.length; first += SUBJECTS_PER_READ) {
    const some = parts.slice(first, first + SUBJECTS_PER_READ);
    const series = await read(some);
    some.forEach(({ metrics }, index) => {
      for (const metric of metrics) add(series[index] as Points, metric);
    });
    await nextTurn();
  }
  return sums;
}
