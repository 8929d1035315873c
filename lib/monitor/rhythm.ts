/** Longer than the commit intervals of Kafka Streams (30 s) and Connect (60 s). */
const FIRST_PATIENCE_MS = 75_000;
const FIRST_PATIENCE_INTERVALS = 15;
const MIN_PATIENCE_INTERVALS = 2.5;
/** A commit may take twice its usual wait before it is late. */
const PATIENCE_FACTOR = 2;
const MAX_USUAL_WAIT_MS = 15 * 60_000;
/** By chance, a group that commits rarely is seldom this prompt so many times running. */
const PROMPT_INTERVALS = 1.5;
const PROMPT_COMMITS = 5;

/** How long to wait for a commit while the group's rhythm is unknown. */
export const firstPatienceMs = (intervalMs: number) =>
  Math.min(FIRST_PATIENCE_MS, FIRST_PATIENCE_INTERVALS * intervalMs);

/** Learns how long records on one partition usually wait for their commit. */
export class Rhythm {
  private usualWaitMs = Number.NaN;
  private movedAt = Number.NEGATIVE_INFINITY;
  private lastGapMs = Number.POSITIVE_INFINITY;
  private promptCommits = 0;

  constructor(intervalMs: number) {
    this.usualWaitMs = firstPatienceMs(intervalMs) / PATIENCE_FACTOR;
  }

  /**
   * A wait is at most the commit interval, and the gap between two commits is at least that. So a long wait
   * raises the estimate at once, and only short gaps or a run of prompt commits lower it.
   */
  noteCommit(at: number, waitedMs: number, intervalMs: number): void {
    const gapMs = at - this.movedAt;
    this.promptCommits = waitedMs <= PROMPT_INTERVALS * intervalMs ? this.promptCommits + 1 : 0;
    const ceilingMs = this.promptCommits >= PROMPT_COMMITS ? 0 : Math.max(gapMs, this.lastGapMs);
    this.usualWaitMs = Math.min(Math.max(waitedMs, Math.min(this.usualWaitMs, ceilingMs)), MAX_USUAL_WAIT_MS);
    this.lastGapMs = gapMs;
    this.movedAt = at;
  }

  /** NaN until enough commits have been seen. */
  get knownWaitMs(): number {
    return Number.isFinite(this.lastGapMs) ? this.usualWaitMs : Number.NaN;
  }

  /** A commit that has never been seen to move is expected to keep the rhythm of its topic's other partitions. */
  assume(waitMs: number): void {
    if (!Number.isFinite(this.movedAt)) this.usualWaitMs = waitMs;
  }

  isLate(waitedMs: number, intervalMs: number): boolean {
    return waitedMs >= Math.max(MIN_PATIENCE_INTERVALS * intervalMs, PATIENCE_FACTOR * this.usualWaitMs);
  }
}
