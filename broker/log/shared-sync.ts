import type { Storage } from "./storage";

/** One sync in flight, and one more that everyone who arrives meanwhile shares. */
export class SharedSync {
  private running?: Promise<void>;
  private queued?: Promise<void>;
  private queuedCount = 0;
  private runningCount = 0;
  private expectedCount = 0;
  private onGathered?: () => void;

  constructor(
    private readonly storage: Pick<Storage, "clock" | "syncsWanted">,
    private readonly sync: () => Promise<void>,
  ) {}

  /** The latest sync that has been asked for and has not ended. */
  get pending(): Promise<void> | undefined {
    return this.queued ?? this.running;
  }

  /** Resolves after a sync that starts later than this call. */
  request(): Promise<void> {
    if (++this.queuedCount >= this.expectedCount) this.onGathered?.();
    this.queued ??= this.runNext();
    return this.queued;
  }

  private async runNext(): Promise<void> {
    this.storage.syncsWanted++;
    await this.running?.catch(() => {});
    if (this.queuedCount < this.expectedCount) await this.gather();
    // Waiting a turn lets the requests that have already arrived join in.
    await this.storage.clock.nextTurn();
    this.running = this.queued;
    this.runningCount = this.queuedCount;
    this.queued = undefined;
    this.queuedCount = 0;
    try {
      await this.sync();
    } finally {
      this.storage.syncsWanted--;
      this.running = undefined;
      this.expectedCount = this.runningCount + this.queuedCount;
    }
  }

  /**
   * A producer with a few requests in flight sends the next ones as soon as it is answered. Starting without them
   * would split its window over two syncs for good, and halve its rate.
   */
  private async gather(): Promise<void> {
    let cancel = () => {};
    await new Promise<void>((resolve) => {
      this.onGathered = resolve;
      cancel = this.storage.clock.inAMoment(resolve);
    });
    cancel();
    this.onGathered = undefined;
  }
}
