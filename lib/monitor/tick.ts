/** When a sample was taken, and how it relates to the one before. */
export interface Tick {
  /** Milliseconds on the monotonic clock, which every window and duration uses. */
  at: number;
  /** Milliseconds since 1970. */
  time: number;
  /** The present spacing of samples. */
  intervalMs: number;
  /** False for the re-read after a change, which must not count as a step of any trend. */
  periodic: boolean;
  /** The first sample, or one after an outage, a sleep or a jump of the clock: what came between is unknown. */
  afterGap: boolean;
}

const CLOCK_TOLERANCE_MS = 2_000;
const GAP_INTERVALS = 4;
/** A busy machine can hold up a few fast samples without anything being lost. */
const MIN_GAP_MS = 5_000;

export const isLongSilence = (elapsedMs: number, intervalMs: number) =>
  !(elapsedMs <= Math.max(GAP_INTERVALS * intervalMs, MIN_GAP_MS));

/** The monotonic clock stands still while the machine sleeps, so the two clocks then disagree. */
export function nextTick(previous: Tick | undefined, now: Omit<Tick, "afterGap">): Tick {
  const { at, time, intervalMs, periodic } = now;
  const elapsedMs = at - (previous?.at ?? Number.NaN);
  const drift = Math.abs(time - (previous?.time ?? Number.NaN) - elapsedMs);
  const afterGap = drift > CLOCK_TOLERANCE_MS || isLongSilence(elapsedMs, intervalMs);
  // A spread would give ticks ever new shapes, and every row's code reads them.
  return { at, time, intervalMs, periodic, afterGap };
}
