import { createHash } from "node:crypto";
import { decodeVersioned } from "@/lib/wire/codec";
import { splitList } from "@/lib/wire/configs";
import * as records from "@/lib/wire/coordinator-records";
import { ErrorCode } from "@/lib/wire/errors";
import type { StateRecord } from "../log/state-log";
import { attempt, Refusal } from "../refusal";
import type { Cancel } from "../system/clock";
import { getOrCreate } from "../system/maps";
import { ASSIGNORS, keysOf, type PartitionKey, partitionKey } from "./assignors";
import {
  ConsumerRecords,
  holdingsOf,
  MemberState,
  type Progress,
  type Subscription,
} from "./consumer-records";
import { type Committer, type Group, type GroupHost, isAnonymous, type PartitionCheck } from "./group";

/** Before it, OffsetCommit cannot tell a client that its member epoch is stale. */
const FIRST_COMMIT_VERSION = 9;

export interface ConsumerMember {
  memberId: string;
  subscription: Subscription;
  target: Set<PartitionKey>;
  progress: Progress;
  /** The topics that its pattern matches and that the member who asked may describe, and the state of the topics that this is for. */
  matches?: { names: string[]; topicsVersion: number };
  cancelSession?: Cancel;
  cancelRevocation?: Cancel;
  /** Set while a classic member has been told to join again. */
  cancelJoin?: Cancel;
}

export const NO_PROGRESS: Progress = {
  memberEpoch: 0,
  previousMemberEpoch: -1,
  state: MemberState.Stable,
  assigned: new Map(),
  revoking: new Map(),
};

export const NO_SUBSCRIPTION: Subscription = {
  instanceId: null,
  rackId: null,
  clientId: "",
  clientHost: "",
  subscribedTopicNames: [],
  subscribedTopicRegex: null,
  rebalanceTimeoutMs: -1,
  serverAssignor: null,
  classicMemberMetadata: null,
};

/** A KIP-848 group: the broker assigns, and each member moves towards its target at its own pace. */
export class ConsumerGroup implements Group {
  readonly type = "consumer";
  readonly protocolType = "consumer";
  readonly records: ConsumerRecords;
  readonly members = new Map<string, ConsumerMember>();
  /** Who holds each partition, including those that it has yet to give up. */
  readonly holders = new Map<PartitionKey, string>();
  epoch = 1;
  assignmentEpoch = 1;
  emptySinceMs = -1;
  /** Counts changes to the cluster's topics. */
  topicsVersion = 0;
  /** Of everything that the assignment depends on. */
  private fingerprint = 0n;
  private mayHaveChanged = true;

  constructor(
    readonly id: string,
    readonly host: GroupHost,
  ) {
    this.records = new ConsumerRecords(id);
  }

  get isEmpty(): boolean {
    return this.members.size === 0;
  }

  get state(): string {
    if (this.isEmpty) return "Empty";
    if (this.epoch > this.assignmentEpoch) return "Assigning";
    const isSettled = ({ progress }: ConsumerMember) =>
      progress.state === MemberState.Stable && progress.memberEpoch === this.assignmentEpoch;
    return [...this.members.values()].every(isSettled) ? "Stable" : "Reconciling";
  }

  /** The one that most members ask for, or the broker's first. */
  get assignorName(): string {
    const wishes = Array.from(this.members.values(), ({ subscription }) => subscription.serverAssignor);
    const votes = (name: string) => wishes.filter((wish) => wish === name).length;
    const offered = splitList(this.host.configs.text("group.consumer.assignors"));
    return offered.sort((left, right) => votes(right) - votes(left))[0] ?? "uniform";
  }

  apply(type: number, { key, value }: StateRecord): void {
    if (type === records.ConsumerGroupMetadataKey.versions.max) {
      if (value)
        ({ epoch: this.epoch, metadataHash: this.fingerprint } = decodeVersioned(
          records.ConsumerGroupMetadataValue,
          value,
        ));
    } else if (type === records.ConsumerGroupTargetAssignmentMetadataKey.versions.max) {
      if (value)
        this.assignmentEpoch = decodeVersioned(
          records.ConsumerGroupTargetAssignmentMetadataValue,
          value,
        ).assignmentEpoch;
    } else {
      this.applyToMember(type, decodeVersioned(records.ConsumerGroupMemberMetadataKey, key).memberId, value);
    }
  }

  onTopicsChanged(): void {
    this.topicsVersion++;
    this.mayHaveChanged = true;
  }

  /** For everyone with the pattern at once, or the first to be heard from would get a new topic whole. */
  setMatches(pattern: string, names: string[]): void {
    for (const member of this.members.values()) {
      if (member.subscription.subscribedTopicRegex === pattern)
        member.matches = { names, topicsVersion: this.topicsVersion };
    }
    this.mayHaveChanged = true;
  }

  /** Starts a new epoch with a new assignment, if members, subscriptions or topics have changed. */
  reassign(): void {
    if (!this.mayHaveChanged) return;
    const members = [...this.members.values()];
    // Just after a start, a pattern's topics are unknown until its member is heard from.
    if (
      members.some(
        ({ subscription, matches, progress }) =>
          subscription.subscribedTopicRegex && !matches && progress.memberEpoch >= 0,
      )
    )
      return;

    const partitionCounts = new Map<string, number>();
    const subscribers = members.map((member) => {
      const topics = topicNamesOf(member).flatMap((name) => this.host.metadata.topicsByName.get(name) ?? []);
      for (const { id, partitions } of topics) partitionCounts.set(id, partitions.length);
      const sortKey = member.subscription.instanceId ?? member.memberId;
      return { sortKey, topicIds: new Set(topics.map(({ id }) => id)), current: member.target };
    });
    const { assignorName } = this;
    const inputs = members.map(
      (member, index) => `${subscribers[index]?.sortKey} ${topicNamesOf(member).sort()}`,
    );
    const digest = createHash("sha256").update(
      JSON.stringify([assignorName, inputs.sort(), [...partitionCounts].sort()]),
    );
    const metadataHash = digest.digest().readBigInt64BE();
    if (metadataHash !== this.fingerprint) {
      const epoch = this.epoch + 1;
      const targets = ASSIGNORS[assignorName]?.(subscribers, partitionCounts) ?? [];
      const changes = members.flatMap(({ memberId, target }, index) => {
        const next = targets[index] as Set<PartitionKey>;
        return next.size === target.size && [...next].every((key) => target.has(key))
          ? []
          : this.records.target(memberId, next);
      });
      this.commit([
        this.records.group({ epoch, metadataHash }),
        ...changes,
        this.records.assignmentEpoch(epoch),
      ]);
    }
    this.mayHaveChanged = false;
  }

  commit(changes: StateRecord[]): void {
    this.host.commit(this.id, changes);
  }

  remove(member: ConsumerMember): void {
    this.commit(this.records.departure(member.memberId));
    const isAllClassic = [...this.members.values()].every(
      ({ subscription }) => subscription.classicMemberMetadata,
    );
    if (isAllClassic && !this.isEmpty) this.host.downgrade(this);
    else this.reassign();
  }

  keepAlive(member: ConsumerMember): void {
    const timeoutMs =
      member.subscription.classicMemberMetadata?.sessionTimeoutMs ??
      Number(this.host.configs.ofGroup(this.id, "consumer.session.timeout.ms").value);
    member.cancelSession?.();
    member.cancelSession = this.fenceAfter(timeoutMs, member);
  }

  /** A member that keeps a partition past its rebalance timeout holds everyone up, and is put out. */
  watchRevocation(member: ConsumerMember): void {
    member.cancelRevocation?.();
    if (member.progress.state !== MemberState.Unrevoked) return;
    member.cancelRevocation = this.fenceAfter(member.subscription.rebalanceTimeoutMs, member);
  }

  awaitJoin(member: ConsumerMember): void {
    member.cancelJoin ??= this.fenceAfter(member.subscription.rebalanceTimeoutMs, member);
  }

  stopAwaitingJoin(member: ConsumerMember): void {
    member.cancelJoin?.();
    member.cancelJoin = undefined;
  }

  member(memberId: string): ConsumerMember {
    const member = this.members.get(memberId);
    if (!member) throw new Refusal(ErrorCode.UnknownMemberId, `${memberId} is not a member of ${this.id}`);
    return member;
  }

  subscribedTopics(): Set<string> | undefined {
    const members = [...this.members.values()];
    const isUnresolved = members.some(
      ({ subscription, matches }) => subscription.subscribedTopicRegex && !matches,
    );
    return isUnresolved ? undefined : new Set(members.flatMap(topicNamesOf));
  }

  checkCommit(committer: Committer, version: number, isTransactional: boolean): PartitionCheck | undefined {
    const epoch = committer.generationIdOrMemberEpoch;
    if ((epoch < 0 && this.isEmpty) || (isTransactional && isAnonymous(committer))) return undefined;
    const { progress, subscription } = this.member(committer.memberId);
    const { memberEpoch, assigned, revoking } = progress;
    const isClassic = subscription.classicMemberMetadata !== null;
    const stale = isClassic ? ErrorCode.IllegalGeneration : ErrorCode.StaleMemberEpoch;
    if (!isTransactional && !isClassic && version < FIRST_COMMIT_VERSION)
      throw new Refusal(ErrorCode.UnsupportedVersion);
    if (epoch === memberEpoch) return undefined;
    if (epoch > memberEpoch) throw new Refusal(stale);
    // A commit can cross a heartbeat. It still counts for a partition that the member has held all along.
    return (topicId, partition) => {
      const key = partitionKey(topicId, partition);
      const heldSince = assigned.get(key) ?? revoking.get(key);
      if (heldSince === undefined || epoch < heldSince) throw new Refusal(stale);
    };
  }

  tombstones(): StateRecord[] {
    return [this.records.assignmentEpoch(null), this.records.group(null)];
  }

  resume(): void {
    for (const member of this.members.values()) {
      this.keepAlive(member);
      this.watchRevocation(member);
    }
  }

  close(): void {
    for (const member of this.members.values()) stopTimers(member);
  }

  private fenceAfter(delayMs: number, member: ConsumerMember): Cancel {
    return this.host.clock.after(delayMs, () => {
      const { errorCode } = attempt(() => this.remove(member));
      if (errorCode !== ErrorCode.None && this.members.has(member.memberId)) this.keepAlive(member);
    });
  }

  private applyToMember(type: number, memberId: string, value: Buffer | null): void {
    if (!value && !this.members.has(memberId)) return;
    // After compaction a member's records come in any order.
    const member = getOrCreate(this.members, memberId, () => {
      return {
        memberId,
        subscription: NO_SUBSCRIPTION,
        target: new Set<PartitionKey>(),
        progress: NO_PROGRESS,
      };
    });
    if (type === records.ConsumerGroupTargetAssignmentMemberKey.versions.max) {
      const stored = value && decodeVersioned(records.ConsumerGroupTargetAssignmentMemberValue, value);
      member.target = new Set(keysOf(stored?.topicPartitions ?? []));
    } else if (type === records.ConsumerGroupCurrentMemberAssignmentKey.versions.max) {
      this.setProgress(member, value ? readProgress(value) : NO_PROGRESS);
    } else if (value) {
      member.subscription = decodeVersioned(records.ConsumerGroupMemberMetadataValue, value);
      this.mayHaveChanged = true;
    } else {
      stopTimers(member);
      this.members.delete(memberId);
      this.mayHaveChanged = true;
      this.emptySinceMs = this.isEmpty ? this.host.clock.now() : -1;
    }
  }

  private setProgress(member: ConsumerMember, progress: Progress): void {
    const keysHeld = ({ assigned, revoking }: Progress) => [...assigned.keys(), ...revoking.keys()];
    for (const key of keysHeld(member.progress))
      if (this.holders.get(key) === member.memberId) this.holders.delete(key);
    for (const key of keysHeld(progress)) this.holders.set(key, member.memberId);
    member.progress = progress;
  }
}

const topicNamesOf = ({ subscription, matches }: ConsumerMember) => [
  ...subscription.subscribedTopicNames,
  ...(matches?.names ?? []),
];

function readProgress(value: Buffer): Progress {
  const { assignedPartitions, partitionsPendingRevocation, ...epochs } = decodeVersioned(
    records.ConsumerGroupCurrentMemberAssignmentValue,
    value,
  );
  return {
    ...epochs,
    assigned: holdingsOf(assignedPartitions),
    revoking: holdingsOf(partitionsPendingRevocation),
  };
}

function stopTimers(member: ConsumerMember): void {
  member.cancelSession?.();
  member.cancelRevocation?.();
  member.cancelJoin?.();
}
