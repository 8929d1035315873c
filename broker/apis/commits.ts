import type { RequestOf } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import type { OffsetCommit } from "@/lib/wire/messages";
import type { Broker } from "../broker";
import type { Committer } from "../groups/group";
import { type Commit, commitRecord } from "../groups/offsets";
import type { RecordOrigin } from "../log/state-log";
import { outcomeOf, Refusal } from "../refusal";
import type { Call } from "./handler";
import { findTopic } from "./partitions";

const MAX_COMMIT_LENGTH = 16 * 1024 * 1024;

type Request = Committer &
  Pick<RequestOf<typeof OffsetCommit>, "groupId" | "topics"> & { retentionTimeMs?: bigint };

/** The offsets of a plain or a transactional commit, and the reply that grows with what happens to them. */
export class CommitBatch {
  readonly topics: {
    name: string;
    topicId: string;
    partitions: { partitionIndex: number; errorCode: number }[];
  }[];
  private readonly accepted: { commit: Commit; reply: { errorCode: number } }[] = [];

  constructor(
    private readonly request: Request,
    private readonly broker: Broker,
    private readonly call: Call,
    usesTopicIds: boolean,
  ) {
    const commitTimestamp = BigInt(broker.host.clock.now());
    const { retentionTimeMs = -1n } = request;
    const expireTimestamp = retentionTimeMs < 0n ? -1n : BigInt.asIntN(64, commitTimestamp + retentionTimeMs);
    const maxMetadataLength = broker.configs.number("offset.metadata.max.bytes");
    this.topics = request.topics.map(({ name, topicId, partitions }) => ({
      name,
      topicId,
      partitions: partitions.map(
        ({ partitionIndex, committedOffset, committedLeaderEpoch, committedMetadata }) => {
          const reply = { partitionIndex, errorCode: ErrorCode.None as number };
          try {
            const { metadata, logs } = findTopic(broker, call, "Read", name, topicId, usesTopicIds);
            if (!logs[partitionIndex]) throw new Refusal(ErrorCode.UnknownTopicOrPartition);
            if ((committedMetadata?.length ?? 0) > maxMetadataLength)
              throw new Refusal(ErrorCode.OffsetMetadataTooLarge);
            const commit = {
              topic: metadata.name,
              partition: partitionIndex,
              topicId: metadata.id,
              offset: committedOffset,
              leaderEpoch: committedLeaderEpoch,
              metadata: committedMetadata ?? "",
              commitTimestamp,
              expireTimestamp,
              wasBeyondLog:
                committedOffset >
                (broker.cluster.leaderLog(metadata.name, partitionIndex)?.endOffset ?? committedOffset),
            };
            this.accepted.push({ commit, reply });
          } catch (error) {
            reply.errorCode = outcomeOf(error).errorCode;
          }
          return reply;
        },
      ),
    }));
  }

  get isEmpty(): boolean {
    return this.accepted.length === 0;
  }

  /** Appends at once, if the group accepts the sender. Resolves when the offsets are on disk. */
  write(whenGroupIsUnknown: ErrorCode, transaction?: RecordOrigin["transaction"]): Promise<void> | undefined {
    const { groups } = this.broker;
    const { groupId, generationIdOrMemberEpoch } = this.request;
    // Each record repeats the group's id, so a small request can stand for a very large write.
    const length = this.accepted.reduce(
      (total, { commit }) => total + groupId.length + commit.topic.length + commit.metadata.length,
      0,
    );
    if (length > MAX_COMMIT_LENGTH) throw new Refusal(ErrorCode.InvalidCommitOffsetSize);
    const group = groups.find(groupId);
    if (!group && generationIdOrMemberEpoch >= 0) throw new Refusal(whenGroupIsUnknown);
    const checkPartition = group?.checkCommit(this.request, this.call.version, transaction !== undefined);
    if (checkPartition)
      for (const { commit } of this.accepted) checkPartition(commit.topicId, commit.partition);
    groups.commit(
      groupId,
      this.accepted.map(({ commit }) => commitRecord(groupId, commit)),
      transaction,
    );
    return groups.log.durable(groupId);
  }

  /** A missing right to the group overrules what was found out about the topics. */
  fail(errorCode: number): void {
    const isDenial =
      errorCode === ErrorCode.GroupAuthorizationFailed ||
      errorCode === ErrorCode.TransactionalIdAuthorizationFailed;
    const replies = isDenial
      ? this.topics.flatMap(({ partitions }) => partitions)
      : this.accepted.map(({ reply }) => reply);
    for (const reply of replies) reply.errorCode = errorCode;
  }
}
