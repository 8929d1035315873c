import type { Broker } from "../broker";
import type { PartitionMetadata, TopicMetadata } from "../controller/metadata";
import type { PartitionLog } from "../log/partition-log";
import { Follower } from "./follower";

/** One partition under one leader: who follows, how far, and so where its high watermark stands. */
export class ReplicaSet {
  readonly followers = new Map<number, Follower>();
  isClosed = false;
  private readonly leaderEpoch: number;

  /** `highWatermark` is where the leader before this one left it, so that readers never see it go back. */
  constructor(
    public topic: TopicMetadata,
    readonly index: number,
    readonly leader: Broker,
    readonly log: PartitionLog,
    highWatermark: number,
    private readonly askForIsrChange: (set: ReplicaSet) => void,
  ) {
    this.leaderEpoch = this.partition.leaderEpoch;
    log.commitPoint.offset = Math.min(highWatermark, log.endOffset);
    // Nobody knows any more which of these records were promised to be durable.
    log.durableOffset = log.endOffset;
    log.onAppend = () => this.wake();
  }

  get partition(): PartitionMetadata {
    return this.topic.partitions[this.index] as PartitionMetadata;
  }

  isFor(log: PartitionLog | undefined, { leaderEpoch }: PartitionMetadata): boolean {
    return log === this.log && leaderEpoch === this.leaderEpoch;
  }

  /** Takes in new metadata, and the followers that are running. */
  update(topic: TopicMetadata, running: { broker: Broker; log: PartitionLog }[]): void {
    const wasInSync = this.partition.isr;
    this.topic = topic;
    const before = new Map(this.followers);
    this.followers.clear();
    for (const { broker, log } of running) {
      const known = before.get(broker.configs.nodeId);
      const follower = known?.log === log ? known : new Follower(this, broker, log);
      const isJoining = follower.counts && !wasInSync.includes(follower.nodeId) && broker.isAlive;
      follower.counts = this.isInSync(follower) || isJoining;
      this.followers.set(follower.nodeId, follower);
    }
    this.onAck();
    this.wake();
  }

  close(): void {
    this.isClosed = true;
    this.log.onAppend = undefined;
  }

  wake(): void {
    for (const follower of this.followers.values()) follower.wake();
  }

  isInSync({ nodeId }: Follower): boolean {
    return this.partition.isr.includes(nodeId);
  }

  /** From now on nothing is acknowledged without the follower, which is what lets it join the ISR safely. */
  count(follower: Follower): void {
    if (follower.counts || !follower.broker.isAlive) return;
    follower.counts = true;
    this.log.commitPoint.offset = Math.min(this.log.commitPoint.offset, this.log.endOffset);
  }

  onAck(): void {
    const { log, followers, partition } = this;
    let slowest = Number.POSITIVE_INFINITY;
    for (const id of partition.isr) if (id !== partition.leader && !followers.has(id)) slowest = 0;
    for (const { counts, ackedOffset } of followers.values())
      if (counts) slowest = Math.min(slowest, ackedOffset);
    const before = log.highWatermark;
    log.commitPoint.moveTo(Math.max(slowest, Math.min(log.commitPoint.offset, log.endOffset)));
    if (log.highWatermark !== before) log.notify();

    for (const follower of followers.values()) {
      follower.log.commitPoint.offset = Math.min(follower.ackedOffset, log.highWatermark);
      if (!this.isInSync(follower) && this.mayJoin(follower)) this.askForIsrChange(this);
    }
  }

  /** Asks to drop the followers that have lagged for too long, and a leader whose log has failed. */
  checkLag(nowMs: number): void {
    const isOut = (id: number) => !this.wantedIsr(nowMs).includes(id);
    for (const follower of this.followers.values()) {
      if (!this.isInSync(follower) && this.isLagging(follower, nowMs)) follower.counts = false;
    }
    if (this.partition.isr.some(isOut)) this.askForIsrChange(this);
    this.onAck();
    for (const follower of this.followers.values()) {
      if (
        follower.behindSinceMs !== undefined ||
        !follower.counts ||
        follower.log.startOffset < this.log.startOffset
      )
        follower.wake();
    }
  }

  wantedIsr(nowMs: number): number[] {
    const { replicas, isr, leader } = this.partition;
    const belongs = (id: number) => {
      const follower = this.followers.get(id);
      if (id === leader) return !this.log.offline;
      if (!follower) return isr.includes(id);
      return !this.isLagging(follower, nowMs) && (isr.includes(id) || this.mayJoin(follower));
    };
    const wanted = replicas.filter(belongs);
    return wanted.length > 0 ? wanted : isr;
  }

  private mayJoin({ counts, ackedOffset }: Follower): boolean {
    return counts && ackedOffset >= Math.min(this.log.commitPoint.offset, this.log.endOffset);
  }

  /** A paused leader cannot tell who lags. */
  private isLagging({ behindSinceMs }: Follower, nowMs: number): boolean {
    const limitMs = this.leader.configs.number("replica.lag.time.max.ms");
    return behindSinceMs !== undefined && !this.leader.isPaused && nowMs - behindSinceMs > limitMs;
  }
}
