import type { ResponseInput } from "@/lib/wire/api";
import { IsolationLevel } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import type { Fetch } from "@/lib/wire/messages";
import { batchSizeAt, readBatchHeader } from "@/lib/wire/records";
import type { Call } from "../apis/handler";
import { checkLeaderEpoch, findTopic, logOf } from "../apis/partitions";
import type { Broker } from "../broker";
import { endOfEpoch, type LogSlice, sliceLog } from "../log/lookup";
import type { PartitionLog } from "../log/partition-log";
import { outcomeOf, Refusal } from "../refusal";
import { type FetchRequest, type FetchSession, FetchSessions, type Followed } from "./sessions";

type TopicReply = ResponseInput<typeof Fetch>["responses"][number];
type PartitionReply = TopicReply["partitions"][number];

const NO_RECORDS = Buffer.alloc(0);

/** What a partition has for the client, before any of it is read. */
interface Offer {
  followed: Followed;
  slice?: LogSlice;
  /** An answer that no waiting would change. */
  final?: Partial<PartitionReply>;
}

/** Looks at the partitions of one fetch, as often as they change, and finally reads them. */
export class Fetcher {
  recordBytes = 0;
  readonly borrowed: Buffer[] = [];
  private readonly isIncremental: boolean;
  private readonly readsCommitted: boolean;
  private offers: Offer[] = [];

  constructor(
    private readonly request: FetchRequest,
    private readonly session: FetchSession,
    private readonly broker: Broker,
    private readonly call: Call,
  ) {
    this.isIncremental = FetchSessions.isIncremental(request);
    this.readsCommitted = request.isolationLevel === IsolationLevel.ReadCommitted;
  }

  /** Returns whether there is enough to answer now. */
  look(): boolean {
    let bytes = 0;
    let isUrgent = this.session.size === 0;
    this.offers = [];
    for (const followed of this.session.active) {
      const offer = this.offerOf(followed);
      const { slice, final } = offer;
      if (slice || final || !this.isIncremental || hasMoved(followed)) this.offers.push(offer);
      else this.session.active.delete(followed);
      if (slice)
        bytes += Math.max(slice.firstBatchSize, Math.min(slice.size, followed.wanted.partitionMaxBytes));
      // An older segment will not grow.
      isUrgent ||= final !== undefined || (slice !== undefined && slice.segment !== followed.log?.active);
    }
    return isUrgent || bytes >= this.request.minBytes;
  }

  /** Must follow `look` at once, while its slices still hold. */
  read(maxBytes: number): TopicReply[] {
    const topics: (TopicReply & { partitions: PartitionReply[] })[] = [];
    for (const offer of this.offers) {
      const { followed } = offer;
      const reply = this.replyFor(offer, maxBytes - this.recordBytes);
      // One that was served goes to the back, so that a busy partition cannot starve the others.
      if (reply.records?.length || !(offer.slice || offer.final)) this.session.active.delete(followed);
      if (reply.records?.length) this.session.active.add(followed);
      const last = topics[topics.length - 1];
      if (last?.topic === followed.topic && last.topicId === followed.topicId) last.partitions.push(reply);
      else topics.push({ topic: followed.topic, topicId: followed.topicId, partitions: [reply] });
    }
    return topics;
  }

  private offerOf(followed: Followed): Offer {
    const { partition, fetchOffset, currentLeaderEpoch, lastFetchedEpoch } = followed.wanted;
    try {
      const topic = findTopic(
        this.broker,
        this.call,
        "Read",
        followed.topic,
        followed.topicId,
        this.session.usesTopicIds,
      );
      const log = logOf(topic, partition);
      followed.follow(log);
      checkLeaderEpoch(log, currentLeaderEpoch);
      if (Math.max(this.request.replicaId, this.request.replicaState.replicaId) >= 0) {
        throw new Refusal(
          currentLeaderEpoch < 0 ? ErrorCode.NotLeaderOrFollower : ErrorCode.UnknownLeaderEpoch,
        );
      }
      const offset = Number(fetchOffset);
      const shared = lastFetchedEpoch < 0 ? undefined : endOfEpoch(log, lastFetchedEpoch);
      if (offset < log.startOffset || shared?.endOffset === -1) throw new Refusal(ErrorCode.OffsetOutOfRange);
      if (shared && (shared.epoch < lastFetchedEpoch || shared.endOffset < offset)) {
        return {
          followed,
          final: { divergingEpoch: { epoch: shared.epoch, endOffset: BigInt(shared.endOffset) } },
        };
      }
      if (offset > log.endOffset) throw new Refusal(ErrorCode.OffsetOutOfRange);
      return {
        followed,
        slice: sliceLog(log, offset, this.readsCommitted ? log.lastStableOffset : log.highWatermark),
      };
    } catch (error) {
      return { followed, final: { errorCode: outcomeOf(error).errorCode } };
    }
  }

  private replyFor({ followed, slice, final }: Offer, bytesLeft: number): PartitionReply {
    const { log, wanted } = followed;
    if (!log || final?.errorCode)
      return this.failure(followed, final?.errorCode ?? ErrorCode.UnknownServerError);
    let records: Buffer = NO_RECORDS;
    try {
      const length = Math.min(slice?.size ?? 0, wanted.partitionMaxBytes, bytesLeft);
      // The first batch of a reply comes whole whatever the limits, or the client could never get past it.
      if (slice && (length >= slice.firstBatchSize || this.recordBytes === 0)) {
        records = this.readSlice(slice, Math.max(length, slice.firstBatchSize));
      }
    } catch (error) {
      return this.failure(followed, outcomeOf(error).errorCode);
    }
    this.recordBytes += records.length;
    followed.sentHighWatermark = log.highWatermark;
    followed.sentStableOffset = log.lastStableOffset;
    followed.sentStartOffset = log.startOffset;
    return {
      partitionIndex: wanted.partition,
      errorCode: ErrorCode.None,
      highWatermark: BigInt(followed.sentHighWatermark),
      lastStableOffset: BigInt(followed.sentStableOffset),
      logStartOffset: BigInt(followed.sentStartOffset),
      divergingEpoch: final?.divergingEpoch,
      abortedTransactions: this.readsCommitted ? abortedIn(log, Number(wanted.fetchOffset), records) : null,
      records,
    };
  }

  private readSlice({ segment, position }: LogSlice, length: number): Buffer {
    const buffer = this.broker.buffers.take(length);
    if (buffer) this.borrowed.push(buffer);
    return segment.read(position, length, buffer);
  }

  private failure(followed: Followed, errorCode: number): PartitionReply {
    followed.sentHighWatermark = -2;
    const leaderEpoch = errorCode === ErrorCode.FencedLeaderEpoch ? followed.log?.leaderEpoch : undefined;
    return {
      partitionIndex: followed.wanted.partition,
      errorCode,
      highWatermark: -1n,
      abortedTransactions: followed.log ? null : [],
      currentLeader:
        leaderEpoch === undefined ? undefined : { leaderId: this.broker.configs.nodeId, leaderEpoch },
      records: NO_RECORDS,
    };
  }
}

const hasMoved = ({ log, sentHighWatermark, sentStableOffset, sentStartOffset }: Followed) =>
  log?.highWatermark !== sentHighWatermark ||
  log.lastStableOffset !== sentStableOffset ||
  log.startOffset !== sentStartOffset;

function abortedIn(log: PartitionLog, fetchOffset: number, records: Buffer) {
  if (records.length === 0) return [];
  let last = 0;
  for (let next = batchSizeAt(records, 0); next < records.length; next += batchSizeAt(records, next))
    last = next;
  return log.producers
    .abortedBetween(fetchOffset, readBatchHeader(records, last).lastOffset + 1)
    .map(({ producerId, firstOffset }) => ({ producerId, firstOffset: BigInt(firstOffset) }));
}
