export interface PlacedPartition {
  topic: string;
  partition: number;
  /** The preferred leader comes first. */
  replicas: readonly number[];
  /** Empty while it is offline. */
  inSync: readonly number[];
  minInSync: number;
  /** Of one replica; null when unknown. */
  bytes: number | null;
}

export interface PlacedBroker {
  id: number;
  /** Null on a cluster that does not use racks. */
  rack: string | null;
  up: boolean;
}

export interface Load {
  replicas: number;
  preferredLeaders: number;
  bytes: number;
}

/** Where every replica would lie after the moves planned so far, and what each broker would then carry. */
export class Placement {
  /** The brokers that can take replicas. */
  readonly up: number[];
  /** The partitions whose replicas differ from the cluster's. */
  readonly changed = new Map<PlacedPartition, readonly number[]>();
  /** A change was refused, since `maxMoves` partitions have changed already. */
  partial = false;
  private readonly loads = new Map<number, Load>();
  private readonly racks: Map<number, string | null>;

  constructor(
    brokers: readonly PlacedBroker[],
    readonly partitions: readonly PlacedPartition[],
    private readonly maxMoves: number,
  ) {
    this.up = brokers.filter(({ up }) => up).map(({ id }) => id);
    this.racks = new Map(brokers.map(({ id, rack }) => [id, rack]));
    for (const { id } of brokers) this.loads.set(id, { replicas: 0, preferredLeaders: 0, bytes: 0 });
    for (const partition of partitions) this.count(partition, 1);
  }

  load(broker: number): Load {
    return this.loads.get(broker) as Load;
  }

  replicas(partition: PlacedPartition): readonly number[] {
    return this.changed.get(partition) ?? partition.replicas;
  }

  /** Without racks, every broker is one of its own. */
  rackOf(broker: number): string | number {
    return this.racks.get(broker) ?? broker;
  }

  spread(replicas: readonly number[]): number {
    // Without a Set, since this runs for every partition of the cluster.
    let racks = 0;
    for (let index = 0; index < replicas.length; index++) {
      const rack = this.rackOf(replicas[index] as number);
      let first = 0;
      while (this.rackOf(replicas[first] as number) !== rack) first++;
      if (first === index) racks++;
    }
    return racks;
  }

  /** False if the plan is full. */
  assign(partition: PlacedPartition, replicas: readonly number[]): boolean {
    if (this.changed.size >= this.maxMoves && !this.changed.has(partition)) {
      this.partial = true;
      return false;
    }
    this.count(partition, -1);
    if (`${replicas}` === `${partition.replicas}`) this.changed.delete(partition);
    else this.changed.set(partition, replicas);
    this.count(partition, 1);
    return true;
  }

  /** The best broker to join these: on another rack if there is one, and then the least loaded. */
  newcomer(others: readonly number[], except?: number): number | undefined {
    const taken = new Set(others.map((broker) => this.rackOf(broker)));
    const shares = (broker: number) => Number(taken.has(this.rackOf(broker)));
    return this.up
      .filter((broker) => broker !== except && !others.includes(broker))
      .sort((a, b) => shares(a) - shares(b) || this.compareLoads(a, b))[0];
  }

  /** The replica that is missed least: one out of sync, else one that shares its rack, else the most loaded follower. */
  leaver(partition: PlacedPartition, replicas: readonly number[]): number {
    const worth = (broker: number) =>
      4 * Number(partition.inSync.includes(broker)) +
      2 * Number(this.spread(without(replicas, broker)) < this.spread(replicas)) +
      Number(broker === replicas[0]);
    return replicas.toSorted((a, b) => worth(a) - worth(b) || this.compareLoads(b, a))[0] as number;
  }

  private compareLoads(a: number, b: number): number {
    return this.load(a).replicas - this.load(b).replicas || this.load(a).bytes - this.load(b).bytes;
  }

  private count(partition: PlacedPartition, sign: 1 | -1): void {
    this.replicas(partition).forEach((broker, index) => {
      const load = this.load(broker);
      load.replicas += sign;
      load.bytes += sign * (partition.bytes ?? 0);
      if (index === 0) load.preferredLeaders += sign;
    });
  }
}

export const without = (replicas: readonly number[], broker: number) =>
  replicas.filter((id) => id !== broker);

/** In the same place, so that the other replicas keep their order. */
export const replaced = (replicas: readonly number[], from: number, to: number) =>
  replicas.map((id) => (id === from ? to : id));
