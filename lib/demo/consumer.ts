import { type ClientOptions, KafkaClient, type TopicMetadata } from "@/lib/kafka/client";
import { hasCode, throwIfFailed, unanswered } from "@/lib/kafka/errors";
import { fetchCommits } from "@/lib/kafka/groups";
import { listOffsets } from "@/lib/kafka/offsets";
import { fetchBatches, type ReadPosition } from "@/lib/kafka/records";
import { Routes, routesOf } from "@/lib/kafka/routes";
import { decodeVersioned, encodeVersioned } from "@/lib/wire/codec";
import { ConsumerProtocolAssignment, ConsumerProtocolSubscription } from "@/lib/wire/consumer-protocol";
import { OffsetTimestamp } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import {
  FindCoordinator,
  Heartbeat,
  JoinGroup,
  LeaveGroup,
  OffsetCommit,
  SyncGroup,
} from "@/lib/wire/messages";
import { readRecords, splitBatches } from "@/lib/wire/records";
import { type DemoGroup, rateNow } from "./script";

/** A name of its own, so that the coordinator never mixes the demo's members with anyone else's. */
export const ASSIGNOR = "osprey-demo";

const SESSION_TIMEOUT_MS = 10_000;
const FETCH_LIMITS = { maxBytes: 1024 * 1024, partitionMaxBytes: 64 * 1024 };

/** One member of a classic consumer group, which reads and commits at the pace that the script gives it. */
export class DemoConsumer {
  readonly client: KafkaClient;
  private coordinator = -1;
  private memberId = "";
  /** Undefined until it has joined, and again after any failure. */
  private generationId: number | undefined;
  /** The next offset of each assigned partition. */
  private positions = new Map<number, bigint>();

  constructor(
    access: ClientOptions,
    clientId: string,
    private readonly groupId: string,
    private readonly script: DemoGroup,
  ) {
    this.client = KafkaClient.create({ ...access, clientId });
  }

  /** Does `seconds` worth of work. */
  async round(topic: TopicMetadata, seconds: number): Promise<void> {
    const { groupId } = this;
    try {
      this.generationId ??= await this.join(topic);
      const { generationId, memberId } = this;
      throwIfFailed(await this.client.send(this.coordinator, Heartbeat, { groupId, generationId, memberId }));
      await this.read(topic, seconds);
      await this.commit(topic.name as string, generationId);
    } catch (error) {
      this.generationId = undefined;
      if (hasCode(error, ErrorCode.UnknownMemberId)) this.memberId = "";
      throw error;
    }
  }

  /** On another connection, since a join may be holding the first. */
  async leave(): Promise<void> {
    const { groupId, memberId } = this;
    const request = { groupId, memberId, members: [{ memberId }] };
    if (memberId)
      await this.client.lane("leave").send(this.coordinator, LeaveGroup, request).catch(unanswered);
    this.client.close();
  }

  private async join(topic: TopicMetadata): Promise<number> {
    const { client, groupId } = this;
    const name = topic.name as string;
    const found = await client.sendToAny(FindCoordinator, { key: groupId, coordinatorKeys: [groupId] });
    const coordinator = found.coordinators[0] ?? found;
    throwIfFailed(coordinator);
    this.coordinator = coordinator.nodeId;

    const protocols = [
      { name: ASSIGNOR, metadata: encodeVersioned(ConsumerProtocolSubscription, { topics: [name] }) },
    ];
    const timeouts = { sessionTimeoutMs: SESSION_TIMEOUT_MS, rebalanceTimeoutMs: SESSION_TIMEOUT_MS };
    const request = { groupId, memberId: this.memberId, protocolType: "consumer", protocols, ...timeouts };
    const joined = await client.send(this.coordinator, JoinGroup, request, SESSION_TIMEOUT_MS);
    this.memberId = joined.memberId || this.memberId;
    if (joined.errorCode === ErrorCode.MemberIdRequired) return this.join(topic);
    throwIfFailed(joined);

    // Only the leader is told the members.
    const assignments = joined.members.map(({ memberId }, member, { length }) => {
      const partitions = [...topic.partitions.keys()].filter((partition) => partition % length === member);
      const assignedPartitions = [{ topic: name, partitions }];
      return { memberId, assignment: encodeVersioned(ConsumerProtocolAssignment, { assignedPartitions }) };
    });
    const { generationId, memberId } = joined;
    const sync = {
      groupId,
      generationId,
      memberId,
      protocolType: "consumer",
      protocolName: ASSIGNOR,
      assignments,
    };
    const synced = await client.send(this.coordinator, SyncGroup, sync, SESSION_TIMEOUT_MS);
    throwIfFailed(synced);
    const [assigned] = decodeVersioned(ConsumerProtocolAssignment, synced.assignment).assignedPartitions;
    this.positions = await this.startingPoints(topic, assigned?.partitions ?? []);
    return generationId;
  }

  /** The commit, or the start of the log where that is later. */
  private async startingPoints(topic: TopicMetadata, partitions: number[]): Promise<Map<number, bigint>> {
    const commits = await fetchCommits(await this.client.broker(this.coordinator), [this.groupId]);
    const committed = commits.get(this.groupId)?.find(({ name }) => name === topic.name)?.offsets;
    const positions = new Map<number, bigint>();
    await listOffsets(this.client, routesOf([topic]), OffsetTimestamp.Earliest, (_, partition, start) => {
      const commit = committed?.[partition] ?? -1n;
      if (partitions.includes(partition)) positions.set(partition, commit > start ? commit : start);
    });
    return positions;
  }

  private async read(topic: TopicMetadata, seconds: number): Promise<void> {
    const { pace = Number.POSITIVE_INFINITY, stuckPartition } = this.script;
    const quota = Math.round((pace * rateNow(this.script.topic) * seconds) / topic.partitions.length);
    const routes = new Routes<ReadPosition>();
    for (const { partitionIndex: partition, leaderId } of topic.partitions) {
      const offset = this.positions.get(partition);
      if (offset !== undefined && partition !== stuckPartition) {
        routes.add(leaderId, topic.name as string, { partition, offset });
      }
    }
    const answers = await routes.each((leader, asked) =>
      fetchBatches(this.client, leader, asked, FETCH_LIMITS),
    );
    for (const answer of answers.flat().flatMap(({ partitions }) => partitions)) {
      throwIfFailed(answer);
      const position = this.positions.get(answer.partitionIndex) as bigint;
      const records = (answer.records ? [...splitBatches(answer.records)] : []).flatMap(readRecords);
      const last = records
        .filter(({ offset }) => offset >= position)
        .slice(0, quota)
        .at(-1);
      if (last) this.positions.set(answer.partitionIndex, last.offset + 1n);
    }
  }

  private async commit(name: string, generationIdOrMemberEpoch: number): Promise<void> {
    const { groupId, memberId } = this;
    const partitions = [...this.positions].map(([partitionIndex, committedOffset]) => ({
      partitionIndex,
      committedOffset,
    }));
    if (partitions.length === 0) return;
    const request = { groupId, memberId, generationIdOrMemberEpoch, topics: [{ name, partitions }] };
    const { topics } = await this.client.send(this.coordinator, OffsetCommit, request);
    for (const topic of topics) topic.partitions.forEach(throwIfFailed);
  }
}
