import type { TopicMetadata } from "@/lib/kafka/client";
import { ZERO_UUID } from "@/lib/wire/codec";
import type { TopicLayout } from "./snapshot";
import { known, UNKNOWN } from "./unknown";

const unknownColumn = (length: number) => new BigInt64Array(length).fill(UNKNOWN);

/** A row for every partition of the cluster. */
export class PartitionTable {
  /** -1 while offline. */
  readonly leader: Int32Array;
  readonly logStart: BigInt64Array;
  /** The high watermark. */
  readonly logEnd: BigInt64Array;
  /** Read only where a commit rests behind the end. */
  readonly lastStable: BigInt64Array;
  /** Per second. */
  readonly messagesIn: Float32Array;
  readonly bytesIn: Float32Array;

  /** A row's replicas are the slots from `firstSlot[row]` up to `firstSlot[row + 1]`. */
  readonly firstSlot: Int32Array;
  readonly slotBroker: Int32Array;
  readonly slotInSync: Uint8Array;
  /** A reassignment is still copying to it. */
  readonly slotAdding: Uint8Array;
  readonly slotSize: BigInt64Array;

  constructor(
    readonly length: number,
    slots: number,
  ) {
    this.leader = new Int32Array(length);
    this.logStart = unknownColumn(length);
    this.logEnd = unknownColumn(length);
    this.lastStable = unknownColumn(length);
    this.messagesIn = new Float32Array(length);
    this.bytesIn = new Float32Array(length);
    this.firstSlot = new Int32Array(length + 1);
    this.slotBroker = new Int32Array(slots);
    this.slotInSync = new Uint8Array(slots);
    this.slotAdding = new Uint8Array(slots);
    this.slotSize = unknownColumn(slots);
  }

  replicaCount(row: number): number {
    return (this.firstSlot[row + 1] as number) - (this.firstSlot[row] as number);
  }

  inSyncCount(row: number): number {
    return this.countOf(this.slotInSync, row);
  }

  /** The replicas that should be in sync: all but those that a reassignment is adding. */
  settledCount(row: number): number {
    return this.replicaCount(row) - this.countOf(this.slotAdding, row);
  }

  preferredLeader(row: number): number {
    return this.slotBroker[this.firstSlot[row] as number] as number;
  }

  private countOf(flags: Uint8Array, row: number): number {
    let count = 0;
    const end = this.firstSlot[row + 1] as number;
    for (let slot = this.firstSlot[row] as number; slot < end; slot++) count += flags[slot] as number;
    return count;
  }

  /** The preferred leader comes first. */
  replicas(row: number): number[] {
    return [...this.slotBroker.subarray(this.firstSlot[row], this.firstSlot[row + 1])];
  }

  inSyncReplicas(row: number): number[] {
    return this.replicas(row).filter((broker) => this.slotInSync[this.slotOf(row, broker)]);
  }

  /** -1 if the broker holds no replica of the partition. */
  slotOf(row: number, broker: number): number {
    const end = this.firstSlot[row + 1] as number;
    for (let slot = this.firstSlot[row] as number; slot < end; slot++) {
      if (this.slotBroker[slot] === broker) return slot;
    }
    return -1;
  }

  /** Of the leader's log. */
  size(row: number): bigint | null {
    const slot = this.slotOf(row, this.leader[row] as number);
    return slot < 0 ? null : known(this.slotSize[slot]);
  }

  messages(row: number): bigint | null {
    const end = this.logEnd[row] as bigint;
    return end < 0n ? null : end - (this.logStart[row] as bigint);
  }
}

export interface Layout {
  topics: ReadonlyMap<string, TopicLayout>;
  partitions: PartitionTable;
}

/** -1 for a partition that was made after the metadata was read. */
export function rowOf({ topics }: Layout, name: string, partition: number): number {
  const topic = topics.get(name);
  return topic && partition >= 0 && partition < topic.partitionCount ? topic.firstRow + partition : -1;
}

/** Gives every partition its row, with leaders and replicas filled in. */
export function layOut(metadata: readonly TopicMetadata[]): Layout {
  let rows = 0;
  let slots = 0;
  for (const { partitions } of metadata) {
    rows += partitions.length;
    for (const { replicaNodes } of partitions) slots += replicaNodes.length;
  }

  const topics = new Map<string, TopicLayout>();
  const table = new PartitionTable(rows, slots);
  let row = 0;
  let slot = 0;
  for (const { name, topicId, isInternal, partitions } of metadata) {
    if (name === null || partitions.length === 0) continue;
    const id = topicId === ZERO_UUID ? null : topicId;
    const internal = isInternal || name.startsWith("__");
    topics.set(name, { name, id, internal, firstRow: row, partitionCount: partitions.length });
    partitions.sort((a, b) => a.partitionIndex - b.partitionIndex);
    for (const { leaderId, replicaNodes, isrNodes } of partitions) {
      table.leader[row] = leaderId;
      for (const broker of replicaNodes) {
        table.slotBroker[slot] = broker;
        table.slotInSync[slot++] = Number(isrNodes.includes(broker));
      }
      table.firstSlot[++row] = slot;
    }
  }
  return { topics, partitions: table };
}
