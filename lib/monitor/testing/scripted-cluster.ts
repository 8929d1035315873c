import { Analyst } from "../analyst";
import { layOut, rowOf } from "../partition-table";

export const INTERVAL_MS = 5_000;
const STEP_MS = 100;
const EPOCH = Date.UTC(2026, 0, 1);
const BYTES_PER_RECORD = 100;

/** One partition, its producer and its consumer. Rates are per second, and may be changed between samples. */
export class ScriptedPartition {
  /** When each offset arrived: the truth that time lag is checked against. */
  arrivals = [];
  logStart = 0;
  produceRate = 0;
  consumeRate = Infinity;
  commitEveryMs = 1_000;
  position = 0;
  /** -1 for none. */
  committed = 0;
  lastStable = undefined;
  leader = 0;
  #owed = 0;
  #nextCommitAt = 0;

  produce(count, at) {
    for (let index = 0; index < count; index++) this.arrivals.push(at);
  }

  seek(offset) {
    this.position = offset;
    this.committed = offset;
  }

  step(at) {
    this.#owed += (this.produceRate * STEP_MS) / 1000;
    this.produce(Math.floor(this.#owed + 1e-9), at);
    this.#owed -= Math.floor(this.#owed + 1e-9);
    if (this.consumeRate === 0) return;
    const readable = this.lastStable ?? this.arrivals.length;
    this.position = Math.min(this.position + (this.consumeRate * STEP_MS) / 1000, readable);
    if (at < this.#nextCommitAt) return;
    this.committed = Math.floor(this.position + 1e-9);
    this.#nextCommitAt = at + this.commitEveryMs;
  }
}

/** One topic, "events", and one group, "readers", on a scripted clock. */
export class ScriptedCluster {
  at = 0;
  /** How far the wall clock is from the monotonic one. */
  clockOffsetMs = EPOCH;
  analyst = new Analyst("cluster");
  topicId = "first";
  retention = { policy: "delete", ms: -1n, bytes: -1n };
  /** Each member's partitions; null while the group does not exist. */
  assignments;
  state = "Stable";
  coordinator = "listed";
  /** False is a principal that may not read. */
  answersProbes = true;

  constructor(partitionCount = 1) {
    this.partitions = Array.from({ length: partitionCount }, () => new ScriptedPartition());
    this.log = this.partitions[0];
    this.assignments = [[...this.partitions.keys()]];
  }

  pass(ms) {
    for (const end = this.at + ms; this.at < end; ) {
      this.at += STEP_MS;
      for (const partition of this.partitions) partition.step(this.at);
    }
  }

  /** Lets an interval pass, samples, and gives the group's figures. */
  async sample() {
    this.pass(INTERVAL_MS);
    return this.digest(true);
  }

  async samples(count) {
    const all = [];
    while (all.length < count) all.push(await this.sample());
    return all;
  }

  async statuses(count) {
    return (await this.samples(count)).map(({ status }) => status);
  }

  async digest(periodic) {
    this.snapshot = await this.analyst.digest(this.#reading(), INTERVAL_MS, periodic);
    for (const { partition, from, next, progress } of this.answersProbes ? this.analyst.probes : []) {
      const timestamp = this.partitions[partition].arrivals[next] + this.clockOffsetMs;
      progress.finding = { from, next, found: true, timestamp };
    }
    this.group = this.snapshot.groups.get("readers");
    return this.group && { ...this.group.figures, trueLagSeconds: this.#trueLagSeconds() };
  }

  #trueLagSeconds() {
    const waits = this.partitions.map(
      ({ arrivals, committed }) => this.at - (arrivals[committed] ?? this.at),
    );
    return Math.max(...waits) / 1000;
  }

  #reading() {
    const partitions = this.partitions.map(({ leader }, partitionIndex) => {
      return { partitionIndex, leaderId: leader, replicaNodes: [0, 1], isrNodes: [0, 1] };
    });
    const layout = layOut([{ name: "events", topicId: this.topicId, isInternal: false, partitions }]);
    const table = layout.partitions;
    this.partitions.forEach(({ arrivals, logStart, lastStable, leader }, partition) => {
      const row = rowOf(layout, "events", partition);
      if (leader < 0) return;
      table.logStart[row] = BigInt(logStart);
      table.logEnd[row] = BigInt(arrivals.length);
      table.slotSize[table.slotOf(row, leader)] = BigInt((arrivals.length - logStart) * BYTES_PER_RECORD);
      if (this.analyst.stableOffsetsWanted.get("events")?.has(partition)) {
        table.lastStable[row] = BigInt(lastStable ?? arrivals.length);
      }
    });
    const address = { host: "127.0.0.1", port: 1 };
    return {
      ...layout,
      clusterId: "cluster",
      at: this.at,
      time: this.at + this.clockOffsetMs,
      brokers: [0, 1].map((id) => ({
        id,
        address,
        rack: null,
        coordinator: id ? "listed" : this.coordinator,
        logDirs: [],
      })),
      retention: new Map([["events", this.retention]]),
      groups: this.assignments && this.coordinator === "listed" ? [this.#group()] : [],
    };
  }

  #group() {
    const members = this.assignments.map((partitions, index) => ({
      memberId: `member-${index}`,
      instanceId: null,
      clientId: `client-${index}`,
      host: `host-${index}`,
      assignment: [{ topic: "events", partitions }],
    }));
    const offsets = BigInt64Array.from(this.partitions, ({ committed }) => BigInt(committed));
    const state = members.length > 0 ? this.state : "Empty";
    const commits = [{ name: "events", offsets }];
    return { name: "readers", type: "classic", state, assignor: "range", coordinator: 0, members, commits };
  }
}

/** A consumer that has kept up with 100 records a second on each partition for two minutes. */
export async function steadyCluster({ partitions = 1, ...settings } = {}) {
  const cluster = new ScriptedCluster(partitions);
  await cluster.digest(true);
  for (const partition of cluster.partitions) Object.assign(partition, { produceRate: 100, ...settings });
  await cluster.samples(24);
  return cluster;
}
