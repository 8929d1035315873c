import type { Mark } from "@/lib/contract/history";
import type { Pacer } from "./pacer";
import type { PartitionTable } from "./partition-table";
import type { Reading } from "./reading";
import type { Topic, TopicLayout } from "./snapshot";
import { isLongSilence, type Tick } from "./tick";
import { shifted, Timeline } from "./timeline";
import type { StoredTimelines } from "./timeline-format";
import { addRate } from "./unknown";

const STORED_TOLERANCE = 0.05;
const MAX_PARTITIONS_IN_MARK = 10;

/** What is remembered of one partition between samples. */
export class PartitionTrack {
  /** Per second, up to the last periodic sample. */
  messagesIn = Number.NaN;
  bytesIn = Number.NaN;
  bytesPerOffset = Number.NaN;
  /** As just read, for the many groups that need them as numbers; -1 when unknown. */
  logStart = -1;
  logEnd = -1;
  leader: number | undefined;
  private seenAt = Number.NaN;
  private seenStart = Number.NaN;
  private seenEnd = Number.NaN;
  private seenSize = Number.NaN;

  constructor(readonly timeline = new Timeline()) {}

  /** For a partition that did not exist at the sample before, so all its records are younger than that. */
  static bornAfter(at: number): PartitionTrack {
    const track = new PartitionTrack(new Timeline([at, 0, 0]));
    track.seenAt = at;
    return track;
  }

  observe(tick: Tick, logStart: number, logEnd: number, size: number): void {
    this.logStart = logStart;
    this.logEnd = logEnd;
    if (logEnd < 0) {
      this.messagesIn = Number.NaN;
      this.bytesIn = Number.NaN;
      return;
    }
    const elapsedMs = tick.at - this.seenAt;
    const unwatched = tick.afterGap || isLongSilence(elapsedMs, tick.intervalMs);
    this.timeline.append(tick.at, logEnd, unwatched);
    this.bytesPerOffset = size / Math.max(logEnd - logStart, 1);
    if (!tick.periodic) return;

    const growth = unwatched || logEnd < this.seenEnd ? Number.NaN : logEnd - this.seenEnd;
    // Where retention or compaction took bytes away, the size says nothing about what came in.
    const onlyGrew = logStart === this.seenStart && size >= this.seenSize;
    const bytes = growth > 0 && onlyGrew ? size - this.seenSize : growth * this.bytesPerOffset;
    this.messagesIn = (growth * 1000) / elapsedMs;
    this.bytesIn = (bytes * 1000) / elapsedMs;
    this.seenAt = tick.at;
    this.seenStart = logStart;
    this.seenEnd = logEnd;
    this.seenSize = size;
  }
}

/** A topic that is deleted and made again gets a new track, so nothing carries over. */
export interface TopicTrack {
  name: string;
  id: string | null;
  partitions: PartitionTrack[];
  /** The cluster refused a probe; there is no use in asking again before this time. */
  readDeniedUntil: number;
}

/** Follows every partition's growth and leader, and sums the partitions up into topics. */
export class TopicTracker {
  tracks = new Map<string, TopicTrack>();

  async digest(reading: Reading, tick: Tick, previous: Tick | undefined, marks: Mark[], pacer: Pacer) {
    const tracks = new Map<string, TopicTrack>();
    const topics = new Map<string, Topic>();
    const bornAfter = previous && !tick.afterGap ? previous.at : undefined;
    for (const layout of reading.topics.values()) {
      if (pacer.due) await pacer.rest();
      const track = this.trackOf(layout, reading.partitions, bornAfter);
      tracks.set(layout.name, track);
      topics.set(layout.name, digestTopic(layout, track, reading, tick));
      if (tick.periodic) markLeaderChanges(layout, track, reading.partitions, tick, marks);
    }
    this.tracks = tracks;
    return topics;
  }

  async store({ at, time }: Tick, pacer: Pacer): Promise<StoredTimelines> {
    const topics = [];
    for (const { name, id, partitions } of this.tracks.values()) {
      if (pacer.due) await pacer.rest();
      const points = partitions.map(({ timeline }) => shifted(timeline.thinned(STORED_TOLERANCE), time - at));
      topics.push({ name, id: id ?? "", partitions: points });
    }
    return { savedAt: time, topics };
  }

  /** Before the first sample. */
  restore({ savedAt, topics }: StoredTimelines, { at, time }: Pick<Tick, "at" | "time">): void {
    // The clock has gone back since, so the stored times mean nothing now.
    if (savedAt > time) return;
    for (const { name, id, partitions } of topics) {
      const tracks = partitions.map((points) => new PartitionTrack(new Timeline(shifted(points, at - time))));
      this.tracks.set(name, { name, id: id || null, partitions: tracks, readDeniedUntil: 0 });
    }
  }

  private trackOf(layout: TopicLayout, table: PartitionTable, bornAfter: number | undefined): TopicTrack {
    const { name, id, firstRow, partitionCount } = layout;
    const old = this.tracks.get(name);
    const isSame = old && old.id === id && old.partitions.length <= partitionCount;
    const track = isSame ? old : { name, id, partitions: [], readDeniedUntil: 0 };
    for (let partition = track.partitions.length; partition < partitionCount; partition++) {
      const isNew = bornAfter !== undefined && (table.logStart[firstRow + partition] as bigint) <= 0n;
      track.partitions.push(isNew ? PartitionTrack.bornAfter(bornAfter) : new PartitionTrack());
    }
    return track;
  }
}

function digestTopic(layout: TopicLayout, track: TopicTrack, reading: Reading, tick: Tick): Topic {
  const { name, id, internal, firstRow, partitionCount } = layout;
  const table = reading.partitions;
  const topic: Topic = {
    name,
    id,
    internal,
    firstRow,
    partitionCount,
    retention: reading.retention.get(name) ?? null,
    replicationFactor: table.settledCount(firstRow),
    offlinePartitions: 0,
    underReplicatedPartitions: 0,
    messages: 0n,
    size: 0n,
    messagesIn: Number.NaN,
    bytesIn: Number.NaN,
    consumed: Number.NaN,
    lag: null,
    lagSeconds: Number.NaN,
    groups: [],
    incomplete: false,
    streamsApplication: null,
  };
  track.partitions.forEach((partition, index) => {
    const row = firstRow + index;
    const size = table.size(row);
    const messages = table.messages(row);
    partition.observe(
      tick,
      Number(table.logStart[row]),
      Number(table.logEnd[row]),
      Number(size ?? Number.NaN),
    );
    table.messagesIn[row] = partition.messagesIn;
    table.bytesIn[row] = partition.bytesIn;
    topic.messagesIn = addRate(topic.messagesIn, partition.messagesIn);
    topic.bytesIn = addRate(topic.bytesIn, partition.bytesIn);
    topic.size = topic.size === null || size === null ? null : topic.size + size;
    topic.messages = topic.messages === null || messages === null ? null : topic.messages + messages;
    if ((table.leader[row] as number) < 0) topic.offlinePartitions++;
    else if (table.inSyncCount(row) < table.settledCount(row)) topic.underReplicatedPartitions++;
  });
  topic.incomplete = topic.messages === null;
  return topic;
}

function markLeaderChanges(
  layout: TopicLayout,
  track: TopicTrack,
  table: PartitionTable,
  tick: Tick,
  marks: Mark[],
) {
  const label = (leader: number) => (leader < 0 ? "–" : leader);
  const changes: string[] = [];
  track.partitions.forEach((partition, index) => {
    const leader = table.leader[layout.firstRow + index] as number;
    if (partition.leader !== undefined && partition.leader !== leader) {
      changes.push(`#${index}: ${label(partition.leader)} → ${label(leader)}`);
    }
    // A new partition's first election is no change.
    if (leader >= 0 || partition.leader !== undefined) partition.leader = leader;
  });
  if (changes.length === 0) return;
  const more = changes.splice(MAX_PARTITIONS_IN_MARK).length;
  const detail = changes.join(", ") + (more > 0 ? ` +${more}` : "");
  marks.push({ time: tick.time, type: "leader-change", kind: "topic", name: layout.name, detail });
}
