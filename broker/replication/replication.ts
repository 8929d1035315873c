import type { Broker } from "../broker";
import type { Leadership } from "../controller/leadership";
import type { PartitionMetadata, TopicMetadata } from "../controller/metadata";
import { outcomeOf } from "../refusal";
import type { Clock } from "../system/clock";
import { getOrCreate } from "../system/maps";
import { ReplicaSet } from "./replica-set";

/** Keeps a `ReplicaSet` for each partition that has a running leader and more than one replica. */
export class Replication {
  /** By topic id and partition. A closed one stays, to hand its high watermark to the next. */
  private readonly sets = new Map<string, (ReplicaSet | undefined)[]>();
  private readonly wantingChange = new Set<ReplicaSet>();
  private isAsking = false;

  constructor(
    private readonly clock: Clock,
    private readonly leadership: Leadership,
    private readonly brokers: ReadonlyMap<number, Broker>,
  ) {}

  *open(): Generator<ReplicaSet> {
    for (const sets of this.sets.values()) for (const set of sets) if (set && !set.isClosed) yield set;
  }

  refresh(topic: TopicMetadata): void {
    topic.partitions.forEach((partition, index) => {
      if (partition.replicas.length > 1 || this.sets.get(topic.id)?.[index])
        this.refreshPartition(topic, partition, index);
    });
  }

  forget(topicId: string): void {
    for (const set of this.sets.get(topicId) ?? []) set?.close();
    this.sets.delete(topicId);
  }

  close(): void {
    for (const topicId of this.sets.keys()) this.forget(topicId);
  }

  private refreshPartition(topic: TopicMetadata, partition: PartitionMetadata, index: number): void {
    const replicaOn = (nodeId: number) => {
      const broker = this.brokers.get(nodeId);
      const log = broker?.logs.byId.get(topic.id)?.logs[index];
      return broker && log ? [{ broker, log }] : [];
    };
    const sets = getOrCreate(this.sets, topic.id, () => []);
    const [leader] = replicaOn(partition.leader);
    let set = sets[index];
    if (!set || set.isClosed || !set.isFor(leader?.log, partition)) {
      set?.close();
      if (!leader) return;
      // Without an earlier set, the replicas in sync hold the same: there was one, or they were compared at start.
      const highWatermark = set?.log.highWatermark ?? leader.log.endOffset;
      set = new ReplicaSet(topic, index, leader.broker, leader.log, highWatermark, (wanting) =>
        this.askForChange(wanting),
      );
      sets[index] = set;
    }
    set.update(topic, partition.replicas.filter((id) => id !== partition.leader).flatMap(replicaOn));
  }

  /** All the partitions that want a change share one write to the metadata log. */
  private async askForChange(wanting: ReplicaSet): Promise<void> {
    this.wantingChange.add(wanting);
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.wantingChange.size > 0) {
      await this.clock.nextTurn();
      const change = this.leadership.edit((edits) => {
        for (const set of this.wantingChange) {
          if (set.isClosed) continue;
          edits.set(set.topic, set.index, {
            ...edits.get(set.topic, set.index),
            isr: set.wantedIsr(this.clock.monotonicMs()),
          });
        }
        this.wantingChange.clear();
      });
      // The next check for lag asks again.
      await change.catch(outcomeOf);
    }
    this.isAsking = false;
  }
}
