import type { Metric, SeriesKind } from "@/lib/contract/series";
import { readable } from "./chart";
import type { Frame, Layout } from "./frame";
import { RECENT_MS } from "./recorder";

const TREND_POINTS = 30;

/** Means of the recent frames. A list asks for one in every row, so it makes no array on the way. */
export function trendOf(frames: readonly Frame[], kind: SeriesKind, name: string, metric: Metric) {
  const since = (frames.at(-1)?.time ?? 0) - RECENT_MS;
  const first = frames.findLastIndex(({ time }) => time <= since) + 1;
  const perPoint = Math.ceil((frames.length - first) / TREND_POINTS);
  const trend: (number | null)[] = [];
  let layout: Layout | undefined;
  let row: number | undefined;
  for (let end = frames.length; end > first; end -= perPoint) {
    let [sum, count] = [0, 0];
    for (let at = Math.max(first, end - perPoint); at < end; at++) {
      const frame = frames[at] as Frame;
      if (frame.layout !== layout) row = frame.layout[kind].get(name);
      layout = frame.layout;
      const value = row === undefined ? undefined : frame.tables[kind].get(metric)?.[row];
      if (value === undefined || Number.isNaN(value)) continue;
      sum += value;
      count++;
    }
    trend.push(readable(sum / count));
  }
  return trend.reverse();
}
