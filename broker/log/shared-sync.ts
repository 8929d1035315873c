import type { Clock } from "../system/clock";

/** One sync in flight, and one more that everyone who arrives meanwhile shares. */
export class SharedSync {
  private running?: Promise<void>;
  private queued?: Promise<void>;

  constructor(
    private readonly clock: Clock,
    private readonly sync: () => Promise<void>,
  ) {}

  /** The latest sync that has been asked for and has not ended. */
  get pending(): Promise<void> | undefined {
    return this.queued ?? this.running;
  }

  /** Resolves after a sync that starts later than this call. */
  request(): Promise<void> {
    this.queued ??= this.runNext();
    return this.queued;
  }

  private async runNext(): Promise<void> {
    // Waiting a turn lets the requests that have already arrived join in.
    await this.running?.catch(() => {});
    await this.clock.nextTurn();
    this.running = this.queued;
    this.queued = undefined;
    try {
      await this.sync();
    } finally {
      this.running = undefined;
    }
  }
}
