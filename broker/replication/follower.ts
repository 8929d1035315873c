import { readBatchHeader, splitBatches } from "@/lib/wire/records";
import type { Broker } from "../broker";
import { sliceLog } from "../log/lookup";
import type { PartitionLog } from "../log/partition-log";
import { outcomeOf } from "../refusal";
import { sleep } from "../system/clock";
import type { ReplicaSet } from "./replica-set";

const MAX_COPY_BYTES = 1024 * 1024;
/** Under a throttle, a copy is this share of a second's worth. */
const THROTTLED_COPY_SHARE = 0.25;
/** One large batch can cost minutes of waiting, during which the throttle may be lifted. */
const THROTTLE_RECHECK_MS = 250;

/** Copies one partition from its leader's files into its own. Both are in this process, so no socket is between. */
export class Follower {
  /** It has the log up to here, on disk as far as the leader promised that. */
  ackedOffset = 0;
  /** Whether the high watermark waits for it: it is in sync, or about to be. */
  counts = false;
  /** On the monotonic clock: since when it has lacked something that the leader has. */
  behindSinceMs?: number;
  private isAligned = false;
  private isRunning = false;

  constructor(
    private readonly set: ReplicaSet,
    readonly broker: Broker,
    readonly log: PartitionLog,
  ) {}

  get nodeId(): number {
    return this.broker.configs.nodeId;
  }

  wake(): void {
    if (this.ackedOffset < this.set.log.endOffset)
      this.behindSinceMs ??= this.broker.host.clock.monotonicMs();
    if (this.isRunning) return;
    this.isRunning = true;
    // A full disk or a damaged segment stops it until the next wake, and the lag rule does the rest.
    this.run().catch(outcomeOf);
  }

  private get mayCopy(): boolean {
    return !this.set.isClosed && !this.broker.isPaused && !this.set.leader.isPaused && !this.log.offline;
  }

  private async run(): Promise<void> {
    const { clock } = this.broker.host;
    const source = this.set.log;
    try {
      do {
        await clock.nextTurn();
        if (!this.mayCopy || !this.align()) return;
        const startedMs = clock.monotonicMs();
        const waitMs = this.copy();
        const { endOffset } = this.log;
        const isCaughtUp = endOffset === source.endOffset;
        if (isCaughtUp) this.set.count(this);
        if (this.ackedOffset < source.durableOffset || !this.set.isInSync(this)) await this.log.sync();
        if (!this.mayCopy) return;
        this.ackedOffset = endOffset;
        if (isCaughtUp) this.behindSinceMs = endOffset < source.endOffset ? startedMs : undefined;
        this.set.onAck();
        if (waitMs > 0) await sleep(clock, Math.min(waitMs, THROTTLE_RECHECK_MS));
      } while (this.ackedOffset < source.endOffset);
    } finally {
      this.isRunning = false;
    }
  }

  /** Drops what an earlier leader wrote and this one never had. Its log is then a new one, with a new follower. */
  private align(): boolean {
    const { log, set } = this;
    // What lies before the leader's first segment is of no use, and may hide the end of a transaction.
    const isOutdated = log.active !== undefined && log.endOffset < (set.log.segments[0]?.baseOffset ?? 0);
    const sharedOffset = isOutdated ? 0 : this.isAligned ? log.endOffset : sharedEnd(log, set.log);
    this.isAligned = !isOutdated && sharedOffset >= log.endOffset;
    if (!this.isAligned) this.broker.logs.truncate(set.topic.id, set.index, sharedOffset);
    return this.isAligned;
  }

  /** Returns how long the throttle wants it to wait. */
  private copy(): number {
    const { log, set, broker } = this;
    const { topic, index, leader, log: source } = set;
    // A replica that is in sync is never throttled, or producers would be too.
    const sent = this.counts
      ? Number.POSITIVE_INFINITY
      : leader.throttle.bytesPerSecond("leader", topic, index);
    const taken = this.counts
      ? Number.POSITIVE_INFINITY
      : broker.throttle.bytesPerSecond("follower", topic, index);
    const waitMs = Math.max(
      leader.throttle.waitMs("leader", sent),
      broker.throttle.waitMs("follower", taken),
    );
    if (waitMs > 0) return waitMs;

    const slice = sliceLog(source, log.endOffset, source.endOffset);
    if (slice) {
      const maxBytes = Math.min(
        slice.size,
        MAX_COPY_BYTES,
        Math.floor(Math.min(sent, taken) * THROTTLED_COPY_SHARE),
      );
      const batches = slice.segment.read(slice.position, Math.max(maxBytes, slice.firstBatchSize));
      if (!this.counts) broker.reserve.claim(batches.length, broker.host.clock.now());
      for (const batch of splitBatches(batches)) {
        const header = readBatchHeader(batch);
        log.appendCopy(batch, header, header.baseOffset < source.durableOffset);
      }
      leader.throttle.charge("leader", batches.length, sent);
      broker.throttle.charge("follower", batches.length, taken);
    } else if (log.endOffset < source.endOffset) {
      log.skipTo(source.endOffset);
    }
    log.raiseStartOffset(Math.min(source.startOffset, log.endOffset));
    return 0;
  }
}

/** Two logs agree up to the end of the last leader epoch that both have. */
function sharedEnd(own: PartitionLog, leaders: PartitionLog): number {
  const lastEpoch = own.epochs.at(-1)?.epoch ?? -1;
  const shared = leaders.epochs.findLast(({ epoch }) => epoch <= lastEpoch)?.epoch ?? lastEpoch;
  const endIn = (log: PartitionLog) =>
    log.epochs.find(({ epoch }) => epoch > shared)?.startOffset ?? log.endOffset;
  return Math.min(endIn(own), endIn(leaders));
}
