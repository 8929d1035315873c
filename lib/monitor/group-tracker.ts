import type { Mark } from "@/lib/contract/history";
import { figuresOf } from "./figures";
import type { Pacer } from "./pacer";
import type { PartitionTable } from "./partition-table";
import { assignedRows, PositionTable } from "./position-table";
import { PositionWriter } from "./position-writer";
import type { Progress } from "./progress";
import type { GroupReading } from "./reading";
import { Rebalances } from "./rebalances";
import type { Group, Subscription, Topic } from "./snapshot";
import type { Tick } from "./tick";
import type { TopicTrack } from "./topic-tracker";
import { addRate, larger } from "./unknown";

interface GroupTrack {
  /** By the topic's track, so that a topic made again under its name starts afresh. */
  progress: Map<TopicTrack, (Progress | undefined)[]>;
  rebalances: Rebalances;
}

export interface Surroundings {
  tick: Tick;
  topics: ReadonlyMap<string, Topic>;
  topicTracks: ReadonlyMap<string, TopicTrack>;
  partitions: PartitionTable;
  marks: Mark[];
  pacer: Pacer;
}

/** Those it has committed to or been assigned; while its coordinator is silent, those it had. */
function topicNamesOf({ commits, members }: GroupReading, track: GroupTrack | undefined): string[] {
  const names = new Set<string>();
  for (const { name, offsets } of commits ?? []) if (offsets.some((offset) => offset >= 0n)) names.add(name);
  for (const { assignment } of members) {
    for (const { topic, partitions } of assignment) if (partitions.length > 0) names.add(topic);
  }
  if (!commits) for (const { name } of track?.progress.keys() ?? []) names.add(name);
  return [...names].sort();
}

function fillIn(
  positions: PositionTable,
  { commits, members }: GroupReading,
  subscriptions: Subscription[],
): void {
  const byName = new Map(subscriptions.map((subscription) => [subscription.topic.name, subscription]));
  for (const { name, offsets, lags } of commits ?? []) {
    const subscription = byName.get(name);
    if (!subscription) continue;
    const count = Math.min(offsets.length, subscription.topic.partitionCount);
    for (let partition = 0; partition < count; partition++) {
      positions.committed[subscription.firstRow + partition] = offsets[partition] as bigint;
      if (lags) positions.lag[subscription.firstRow + partition] = lags[partition] as bigint;
    }
  }
  members.forEach(({ assignment }, member) => {
    for (const { topic, partitions } of assignment) {
      for (const row of assignedRows(byName.get(topic), partitions)) positions.member[row] = member;
    }
  });
}

/** Follows every group's commits and members, and adds its lag to its topics. */
export class GroupTracker {
  private tracks = new Map<string, GroupTrack>();

  async digest(readings: GroupReading[], around: Surroundings) {
    const { tick, topics, partitions, pacer } = around;
    let rows = 0;
    const placed: [GroupReading, Subscription[]][] = [];
    for (const reading of readings) {
      if (pacer.due) await pacer.rest();
      const subscriptions: Subscription[] = [];
      for (const name of topicNamesOf(reading, this.tracks.get(reading.name))) {
        const topic = topics.get(name);
        if (!topic) continue;
        subscriptions.push({ topic, firstRow: rows });
        rows += topic.partitionCount;
      }
      placed.push([reading, subscriptions]);
    }

    const positions = new PositionTable(rows);
    const writer = new PositionWriter(tick, partitions, positions);
    const tracks = new Map<string, GroupTrack>();
    const groups = new Map<string, Group>();
    for (const [reading, subscriptions] of placed) {
      if (pacer.due) await pacer.rest();
      fillIn(positions, reading, subscriptions);
      const track = this.advance(reading, subscriptions, writer, around);
      tracks.set(reading.name, track);
      groups.set(reading.name, summarize(reading, subscriptions, track, positions, around));
    }
    this.tracks = tracks;
    return { groups, positions, probes: writer.probes, stableOffsetsWanted: writer.stableOffsetsWanted };
  }

  private advance(
    reading: GroupReading,
    subscriptions: Subscription[],
    writer: PositionWriter,
    around: Surroundings,
  ) {
    const { tick, topicTracks, marks } = around;
    const old = this.tracks.get(reading.name);
    const track: GroupTrack = {
      progress: new Map(),
      rebalances: old?.rebalances ?? new Rebalances(tick.afterGap ? undefined : ""),
    };
    const rewound: string[] = [];
    for (const subscription of subscriptions) {
      const topic = topicTracks.get(subscription.topic.name) as TopicTrack;
      const history = old?.progress.get(topic) ?? [];
      track.progress.set(topic, history);
      if (writer.write(reading, subscription, topic, history)) rewound.push(topic.name);
    }
    if (!tick.periodic || !reading.commits) return track;
    const { name } = reading;
    const { time } = tick;
    if (track.rebalances.observe(tick.at, reading))
      marks.push({ time, type: "rebalance", kind: "group", name, detail: "" });
    if (rewound.length > 0)
      marks.push({ time, type: "offset-reset", kind: "group", name, detail: rewound.join(", ") });
    return track;
  }
}

function summarize(
  { name, type, state, assignor, coordinator, members, commits }: GroupReading,
  subscriptions: Subscription[],
  track: GroupTrack,
  positions: PositionTable,
  { tick, partitions }: Surroundings,
): Group {
  const figures = figuresOf({ partitions, positions }, subscriptions);
  if (!commits) {
    figures.reason = { code: "unavailable", partitions: figures.reason.partitions };
    figures.incomplete = true;
  }
  const group: Group = {
    name,
    type,
    state,
    assignor,
    coordinator,
    members,
    subscriptions,
    figures,
    recentRebalances: track.rebalances.recent,
    isStreamsApplication: type === "streams" || assignor === "stream",
    offsetsOnly: false,
    answered: commits !== null,
  };
  for (const topic of track.progress.keys()) group.offsetsOnly ||= topic.readDeniedUntil > tick.at;
  addToTopics(group, positions);
  return group;
}

/** Adds a group, with its lag and its pace, to each of its topics. */
export function addToTopics(group: Group, positions: PositionTable) {
  for (const { topic, firstRow } of group.subscriptions) {
    topic.groups.push(group);
    topic.incomplete ||= !group.answered;
    if (topic.incomplete) {
      topic.lag = null;
      topic.lagSeconds = topic.consumed = Number.NaN;
      continue;
    }
    for (let row = firstRow; row < firstRow + topic.partitionCount; row++) {
      const lag = positions.lag[row] as bigint;
      if (lag < 0n) continue;
      topic.lag = (topic.lag ?? 0n) + lag;
      topic.lagSeconds = larger(topic.lagSeconds, positions.lagSeconds[row] as number);
      topic.consumed = addRate(topic.consumed, positions.consumed[row] as number);
    }
  }
}
