export const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** Time that passes only when a test says so. */
export class FakeClock {
  elapsedMs = 0;
  timers = new Set();
  nextTurn = nextTurn;

  constructor(public startMs = Date.UTC(2030, 0, 1)) {}

  now() {
    return this.startMs + this.elapsedMs;
  }

  monotonicMs() {
    return this.elapsedMs;
  }

  after(delayMs, run) {
    const timer = { dueMs: this.elapsedMs + Math.max(0, delayMs), run };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  inAMoment(run) {
    const turn = setImmediate(run);
    return () => clearImmediate(turn);
  }

  /** Runs the timers that fall due, in order. */
  advance(durationMs) {
    const endMs = this.elapsedMs + durationMs;
    for (;;) {
      let first = { dueMs: Number.POSITIVE_INFINITY };
      for (const timer of this.timers) if (timer.dueMs < first.dueMs) first = timer;
      if (first.dueMs > endMs) break;
      this.timers.delete(first);
      this.elapsedMs = first.dueMs;
      first.run();
    }
    this.elapsedMs = endMs;
  }
}
