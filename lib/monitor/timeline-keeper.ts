import type { Analyst } from "./analyst";
import type { Tick } from "./tick";

const SAVE_INTERVAL_MS = 60_000;

export interface TimelineStorage {
  load(clusterId: string): Promise<Uint8Array | null>;
  save(clusterId: string, bytes: Uint8Array): Promise<void>;
}

/** Carries the thinned end offsets across a restart. Sampling goes on without them if the storage fails. */
export class TimelineKeeper {
  private savedAt = performance.now();

  constructor(
    private readonly storage: TimelineStorage | undefined,
    private readonly onError: (error: unknown) => void,
  ) {}

  get isDue(): boolean {
    return performance.now() - this.savedAt > SAVE_INTERVAL_MS;
  }

  async restore(analyst: Analyst, now: Pick<Tick, "at" | "time">): Promise<void> {
    try {
      const bytes = await this.storage?.load(analyst.clusterId);
      if (bytes) analyst.restore(bytes, now);
    } catch (error) {
      this.onError(error);
    }
  }

  async save(analyst: Analyst | undefined): Promise<void> {
    this.savedAt = performance.now();
    const bytes = this.storage && (await analyst?.store());
    if (analyst && bytes) await this.storage?.save(analyst.clusterId, bytes).catch(this.onError);
  }
}
