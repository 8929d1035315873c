import { METRICS } from "@/lib/contract/series";
import { SIGNALS, type Signal } from "./sample";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export interface Tier {
  id: number;
  /** The time that one point sums up; 0 for samples. */
  stepMs: number;
  /** The time that one row covers. */
  blockMs: number;
  keepMs: number;
  /** Previews look back a day, so what only they read is kept no longer. */
  signals: readonly Signal[];
  /** The column of HistoryScope that says how far the tier is complete. */
  until: "samplesUntil" | "minutesUntil" | "halfHoursUntil";
}

export type Watermarks = Record<Tier["until"], number>;

/** Finest first. The coarsest is kept for as long as the retention setting says. */
export const TIERS = [
  { id: 0, stepMs: 0, blockMs: 5 * MINUTE, keepMs: 2 * HOUR, signals: SIGNALS, until: "samplesUntil" },
  { id: 1, stepMs: MINUTE, blockMs: HOUR, keepMs: DAY, signals: SIGNALS, until: "minutesUntil" },
  {
    id: 2,
    stepMs: 30 * MINUTE,
    blockMs: DAY,
    keepMs: Number.POSITIVE_INFINITY,
    signals: METRICS,
    until: "halfHoursUntil",
  },
] as const satisfies Tier[];
export const SAMPLES = TIERS[0];

export const floorTo = (time: number, stepMs: number) => Math.floor(time / stepMs) * stepMs;

/** The starts of a tier's blocks that overlap `from` up to, but not including, `to`. */
export function blockStarts({ blockMs }: Tier, from: number, to: number): number[] {
  const starts: number[] = [];
  for (let start = floorTo(from, blockMs); start < to; start += blockMs) starts.push(start);
  return starts;
}
