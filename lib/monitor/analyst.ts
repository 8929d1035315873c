import type { Mark } from "@/lib/contract/history";
import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import { digestBrokers } from "./brokers";
import { GroupTracker } from "./group-tracker";
import { Pacer } from "./pacer";
import type { ProbeRequest } from "./probes";
import type { PartitionSet } from "./read-cluster";
import type { GroupReading, Reading } from "./reading";
import type { Broker, Group, Snapshot, Topic, Totals } from "./snapshot";
import { linkStreamsTopics } from "./streams";
import { nextTick, type Tick } from "./tick";
import { decodeTimelines, encodeTimelines } from "./timeline-format";
import { TopicTracker } from "./topic-tracker";
import { addCount, addRate, larger } from "./unknown";

/** Turns one cluster's readings into snapshots. It does no I/O and reads no clock, so tests can script it. */
export class Analyst {
  /** What the last snapshot left open. */
  probes: ProbeRequest[] = [];
  stableOffsetsWanted: PartitionSet = new Map();

  private readonly topics = new TopicTracker();
  private readonly groups = new GroupTracker();
  private lastPeriodic: Tick | undefined;
  private last: Snapshot | undefined;

  constructor(readonly clusterId: string) {}

  async digest(reading: Reading, intervalMs: number, periodic: boolean): Promise<Snapshot> {
    const { at, time, partitions } = reading;
    const tick = nextTick(this.lastPeriodic, { at, time, intervalMs, periodic });
    const pacer = new Pacer();
    const marks: Mark[] = [];
    const topics = await this.topics.digest(reading, tick, this.lastPeriodic, marks, pacer);

    const groupsIncomplete =
      reading.brokers.some(({ coordinator }) => coordinator !== "listed") ||
      (topics.get(OFFSETS_TOPIC)?.offlinePartitions ?? 0) > 0;
    const readings = new Map(reading.groups.map((group) => [group.name, group]));
    if (groupsIncomplete) this.keepSilentGroups(reading, readings);
    const around = { tick, topics, topicTracks: this.topics.tracks, partitions, marks, pacer };
    const { groups, positions, probes, stableOffsetsWanted } = await this.groups.digest(
      [...readings.values()],
      around,
    );

    await pacer.rest();
    linkStreamsTopics(topics.values(), groups);
    const brokers = digestBrokers(reading, this.last?.brokers ?? []);
    const totals = totalsOf(brokers, topics.values(), groups.values(), tick);
    const { clusterId } = this;
    this.probes = probes;
    this.stableOffsetsWanted = stableOffsetsWanted;
    if (periodic) this.lastPeriodic = tick;
    this.last = {
      clusterId,
      sampledAt: time,
      brokers,
      topics,
      groups,
      groupsIncomplete,
      partitions,
      positions,
      totals,
      moves: reading.moves,
      marks,
    };
    return this.last;
  }

  /** The thinned end offsets, from which time lag goes on after a restart. */
  async store(): Promise<Uint8Array | undefined> {
    return this.lastPeriodic && encodeTimelines(await this.topics.store(this.lastPeriodic, new Pacer()));
  }

  restore(bytes: Uint8Array, now: Pick<Tick, "at" | "time">): void {
    this.topics.restore(decodeTimelines(bytes), now);
  }

  /** A group is not gone just because its coordinator is, or because its next one is still loading it. */
  private keepSilentGroups({ brokers }: Reading, readings: Map<string, GroupReading>): void {
    const someLoading = brokers.some(({ coordinator }) => coordinator === "refused");
    const listed = new Set(brokers.flatMap(({ id, coordinator }) => (coordinator === "listed" ? id : [])));
    for (const { name, type, coordinator } of this.last?.groups.values() ?? []) {
      if (readings.has(name) || (listed.has(coordinator) && !someLoading)) continue;
      readings.set(name, {
        name,
        type,
        coordinator,
        state: "Unknown",
        assignor: "",
        members: [],
        commits: null,
      });
    }
  }
}

export function totalsOf(
  brokers: readonly Broker[],
  topics: Iterable<Topic>,
  groups: Iterable<Group>,
  { afterGap }: Pick<Tick, "afterGap">,
): Totals {
  const noRate = afterGap ? Number.NaN : 0;
  const totals: Totals = {
    messagesIn: noRate,
    bytesIn: Number.NaN,
    consumed: noRate,
    lag: 0n,
    lagSeconds: 0,
    size: brokers.reduce<bigint | null>((sum, { size }) => addCount(sum, size), null),
    incomplete: brokers.some(({ state }) => state === "unreachable"),
    offlinePartitions: 0,
    underReplicatedPartitions: 0,
  };
  if (totals.size !== null) totals.bytesIn = noRate;
  for (const topic of topics) {
    totals.offlinePartitions += topic.offlinePartitions;
    totals.underReplicatedPartitions += topic.underReplicatedPartitions;
    if (topic.internal) continue;
    totals.incomplete ||= topic.incomplete;
    totals.messagesIn = addRate(totals.messagesIn, topic.messagesIn);
    totals.bytesIn = addRate(totals.bytesIn, topic.bytesIn);
  }
  for (const { figures } of groups) {
    totals.consumed = addRate(totals.consumed, figures.consumed);
    totals.lag += figures.lag ?? 0n;
    totals.lagSeconds = larger(totals.lagSeconds, figures.lagSeconds);
  }
  return totals;
}
