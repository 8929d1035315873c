export type Cancel = () => void;

/** Injected, so that tests need no sleeps. */
export interface Clock {
  /** Wall time, for what is stored or shown. */
  now(): number;
  /** For durations. It never jumps. */
  monotonicMs(): number;
  after(delayMs: number, run: () => void): Cancel;
  /** As soon as a timer can. It is a pause for the sake of speed, which no outcome depends on. */
  inAMoment(run: () => void): Cancel;
  /** Resolves once waiting sockets have had their turn. */
  nextTurn(): Promise<void>;
}

/** Node runs a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonicMs: () => performance.now(),
  after(delayMs, run) {
    const timer = setTimeout(run, Math.max(0, Math.min(delayMs, MAX_TIMER_MS))).unref();
    return () => clearTimeout(timer);
  },
  inAMoment(run) {
    const timer = setTimeout(run, 1);
    return () => clearTimeout(timer);
  },
  nextTurn: () => new Promise((resolve) => setImmediate(resolve)),
};

export function repeat(clock: Clock, intervalMs: () => number, run: () => void): Cancel {
  const schedule = (): Cancel =>
    clock.after(intervalMs(), () => {
      cancel = schedule();
      run();
    });
  let cancel = schedule();
  return () => cancel();
}

const SLICE_MS = 2;

/** Lets long work give way to clients: `if (slice.isOver) await slice.next()`. */
export class TimeSlice {
  private startedMs: number;

  constructor(private readonly clock: Clock) {
    this.startedMs = clock.monotonicMs();
  }

  get isOver(): boolean {
    return this.clock.monotonicMs() - this.startedMs >= SLICE_MS;
  }

  async next(): Promise<void> {
    await this.clock.nextTurn();
    this.startedMs = this.clock.monotonicMs();
  }
}

export const sleep = (clock: Clock, delayMs: number) =>
  new Promise<void>((resolve) => clock.after(delayMs, resolve));
