import { randomInt } from "node:crypto";
import type { RequestOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import type { Fetch } from "@/lib/wire/messages";
import type { LogWatcher, PartitionLog } from "../log/partition-log";
import { Refusal } from "../refusal";
import type { Clock } from "../system/clock";
import { getOrCreate } from "../system/maps";

export type FetchRequest = RequestOf<typeof Fetch>;
type Wanted = FetchRequest["topics"][number]["partitions"][number];

const SessionEpoch = { Open: 0, None: -1 } as const;
const MAX_EPOCH = 2 ** 31 - 1;
/** Beyond this, a client sends its whole list each time. */
const MAX_CACHED_PARTITIONS = 1_000_000;
export const IDLE_SESSION_MS = 120_000;

/** A partition that a client follows, with what it was last told of it. */
export class Followed implements LogWatcher {
  log?: PartitionLog;
  sentHighWatermark = -2;
  sentStableOffset = -2;
  sentStartOffset = -2;

  constructor(
    private readonly session: FetchSession,
    readonly topic: string,
    readonly topicId: string,
    public wanted: Wanted,
  ) {}

  follow(log: PartitionLog | undefined): void {
    if (log === this.log) return;
    this.log?.watchers.delete(this);
    log?.watchers.add(this);
    this.log = log;
  }

  onLogChange(): void {
    this.session.active.add(this);
    this.session.wake?.();
  }
}

/** The partitions of one client's fetches. With id 0 it lasts for a single request. */
export class FetchSession {
  id = 0;
  nextEpoch = 1;
  usedAtMs = 0;
  /** How many partitions it follows. */
  size = 0;
  /** Those that may have something to tell. The rest cost nothing until their log changes. */
  readonly active = new Set<Followed>();
  /** Set while a fetch waits. */
  wake?: () => void;

  private readonly byTopic = new Map<string, Map<number, Followed>>();

  constructor(readonly usesTopicIds: boolean) {}

  update({ topics, forgottenTopicsData }: FetchRequest): void {
    for (const { topic, topicId, partitions } of topics) {
      if (partitions.length === 0) continue;
      const known = getOrCreate(this.byTopic, this.usesTopicIds ? topicId : topic, () => new Map());
      this.size -= known.size;
      for (const wanted of partitions) {
        const followed = getOrCreate(
          known,
          wanted.partition,
          () => new Followed(this, topic, topicId, wanted),
        );
        followed.wanted = wanted;
        this.active.add(followed);
      }
      this.size += known.size;
    }
    for (const { topic, topicId, partitions } of this.id === 0 ? [] : forgottenTopicsData) {
      for (const partition of partitions) this.forget(this.usesTopicIds ? topicId : topic, partition);
    }
  }

  release(): void {
    for (const known of this.byTopic.values())
      for (const followed of known.values()) followed.follow(undefined);
  }

  private forget(topicKey: string, partition: number): void {
    const known = this.byTopic.get(topicKey);
    const followed = known?.get(partition);
    if (!known || !followed) return;
    followed.follow(undefined);
    this.active.delete(followed);
    known.delete(partition);
    if (known.size === 0) this.byTopic.delete(topicKey);
    this.size--;
  }
}

/** Incremental fetch sessions (KIP-227). */
export class FetchSessions {
  private readonly byId = new Map<number, FetchSession>();
  private cachedPartitions = 0;

  constructor(
    private readonly clock: Clock,
    private readonly slots: number,
  ) {}

  static isIncremental = ({ sessionEpoch }: FetchRequest) =>
    sessionEpoch !== SessionEpoch.Open && sessionEpoch !== SessionEpoch.None;

  sessionFor(request: FetchRequest, usesTopicIds: boolean): FetchSession {
    const known = this.byId.get(request.sessionId);
    const session = FetchSessions.isIncremental(request)
      ? this.resume(known, request, usesTopicIds)
      : undefined;
    if (known && !session) this.close(known);
    const used = session ?? this.open(request, usesTopicIds);
    used.usedAtMs = this.clock.monotonicMs();
    return used;
  }

  closeIdle(): void {
    const beforeMs = this.clock.monotonicMs() - IDLE_SESSION_MS;
    for (const session of this.byId.values())
      if (session.usedAtMs < beforeMs && !session.wake) this.close(session);
  }

  private open(request: FetchRequest, usesTopicIds: boolean): FetchSession {
    const session = new FetchSession(usesTopicIds);
    session.update(request);
    const { size } = session;
    const hasRoom = this.byId.size < this.slots && this.cachedPartitions + size <= MAX_CACHED_PARTITIONS;
    if (request.sessionEpoch === SessionEpoch.None || size === 0 || !hasRoom) return session;
    do session.id = randomInt(1, MAX_EPOCH);
    while (this.byId.has(session.id));
    this.byId.set(session.id, session);
    this.cachedPartitions += size;
    return session;
  }

  private resume(
    session: FetchSession | undefined,
    request: FetchRequest,
    usesTopicIds: boolean,
  ): FetchSession {
    if (!session) throw new Refusal(ErrorCode.FetchSessionIdNotFound);
    if (request.sessionEpoch !== session.nextEpoch || session.wake)
      throw new Refusal(ErrorCode.InvalidFetchSessionEpoch);
    if (usesTopicIds !== session.usesTopicIds) throw new Refusal(ErrorCode.FetchSessionTopicIdError);
    session.nextEpoch = session.nextEpoch === MAX_EPOCH ? 1 : session.nextEpoch + 1;
    this.cachedPartitions -= session.size;
    session.update(request);
    this.cachedPartitions += session.size;
    if (session.size === 0 || this.cachedPartitions > MAX_CACHED_PARTITIONS) this.close(session);
    return session;
  }

  private close(session: FetchSession): void {
    this.byId.delete(session.id);
    this.cachedPartitions -= session.size;
    session.id = 0;
    session.release();
  }
}
