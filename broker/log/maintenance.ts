import { TimeSlice } from "../system/clock";
import type { Host } from "../system/host";
import { Limiter } from "../system/limiter";
import { writeCheckpoint } from "./checkpoint";
import { compactLog } from "./compaction";
import type { PartitionLog } from "./partition-log";
import { applyRetention } from "./retention";
import { repairSegments } from "./rewrite";

/** Scanning less than this at start is quicker than reading a checkpoint. */
const MIN_CHECKPOINT_BYTES = 32 * 1024;

export const needsCheckpoint = (log: PartitionLog) => log.bytesSinceCheckpoint >= MIN_CHECKPOINT_BYTES;

/** All work on closed segments goes through one queue, so that no two jobs ever meet on a file. */
export class Maintenance {
  /** The value tells whether a checkpoint was asked for. */
  private readonly queue = new Map<PartitionLog, boolean>();
  private job?: { log: PartitionLog; done: Promise<void> };
  private running?: Promise<void>;
  private readonly lock = new Limiter();
  private isOpen = false;

  constructor(private readonly host: Host) {}

  /** Nothing runs until the broker has read its logs. */
  start(): void {
    this.isOpen = true;
    this.running ??= this.drain();
  }

  request(log: PartitionLog, withCheckpoint = false): void {
    this.queue.set(log, withCheckpoint || (this.queue.get(log) ?? false));
    if (this.isOpen) this.running ??= this.drain();
  }

  /** For a caller that cannot go on with a damaged log. */
  async repair(log: PartitionLog): Promise<void> {
    if (log.segments.some(({ isDamaged }) => isDamaged)) await this.lock.run(() => repairSegments(log));
  }

  /** The work that is under way on the log, if any. It ends soon once the log is closed. */
  jobOn(log: PartitionLog): Promise<void> | undefined {
    return this.job?.log === log ? this.job.done : undefined;
  }

  private async drain(): Promise<void> {
    const slice = new TimeSlice(this.host.clock);
    await slice.next();
    for (const [log, withCheckpoint] of this.queue) {
      this.queue.delete(log);
      if (log.offline || log.isClosing) continue;
      const done = this.lock
        .run(() => this.maintain(log, withCheckpoint))
        .catch((error) => {
          if (!log.offline) this.host.report("warn", `Work on ${log.folder} is put off: ${error.message}`);
        });
      this.job = { log, done };
      await done;
      this.job = undefined;
      if (slice.isOver) await slice.next();
    }
    this.running = undefined;
  }

  private async maintain(log: PartitionLog, withCheckpoint: boolean): Promise<void> {
    const hasRolled = log.active?.isProvisional;
    if (hasRolled) await log.sync();
    const before = log.segments;
    // Retention comes first, as it is what makes room on a full disk.
    await applyRetention(log);
    await repairSegments(log);
    // Another pass follows, in case this one could not hold every key.
    if (await compactLog(log)) this.request(log);
    if (hasRolled || log.segments !== before || (withCheckpoint && needsCheckpoint(log)))
      await writeCheckpoint(log);
    if (withCheckpoint) for (const segment of log.segments.slice(0, -1)) segment.dropIndex();
  }
}
