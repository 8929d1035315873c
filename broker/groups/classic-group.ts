import { type DecodedOf, encodeVersioned } from "@/lib/wire/codec";
import { GroupMetadataKey, GroupMetadataValue } from "@/lib/wire/coordinator-records";
import { ErrorCode } from "@/lib/wire/errors";
import type { StateRecord } from "../log/state-log";
import { Refusal } from "../refusal";
import type { Cancel } from "../system/clock";
import {
  type ClassicMember,
  ClassicMembers,
  type JoinReply,
  metadataFor,
  NO_BYTES,
  type SyncReply,
  type SyncRequest,
  syncFailure,
} from "./classic-members";
import { type Committer, type Group, type GroupHost, isAnonymous } from "./group";

type State = "Empty" | "PreparingRebalance" | "CompletingRebalance" | "Stable";

/** A group on the classic protocol: everyone joins, one member assigns, everyone syncs. */
export class ClassicGroup implements Group {
  readonly type = "classic";
  readonly members = new ClassicMembers();
  /** Ids that were handed out and have not been used to join yet. */
  readonly pendingIds = new Map<string, Cancel>();
  state: State = "Empty";
  protocolType = "";
  protocolName: string | null = null;
  generation = 0;
  leaderId: string | null = null;
  private stateSinceMs = -1;
  /** Until when the first rebalance may go on waiting for more members. */
  private gatherUntilMs?: number;
  private cancelPhase?: Cancel;

  constructor(
    readonly id: string,
    readonly host: GroupHost,
  ) {}

  static load(id: string, host: GroupHost, stored: DecodedOf<typeof GroupMetadataValue>): ClassicGroup {
    const group = new ClassicGroup(id, host);
    group.state = stored.members.length > 0 ? "Stable" : "Empty";
    group.protocolType = stored.protocolType;
    group.protocolName = stored.protocol;
    group.generation = stored.generation;
    group.leaderId = stored.leader;
    group.stateSinceMs = Number(stored.currentStateTimestamp);
    for (const { sessionTimeout, rebalanceTimeout, subscription, ...member } of stored.members) {
      group.members.add({
        ...member,
        sessionTimeoutMs: sessionTimeout,
        rebalanceTimeoutMs: rebalanceTimeout,
        protocols: [{ name: stored.protocol ?? "", metadata: subscription }],
        hasSynced: true,
      });
    }
    return group;
  }

  get isEmpty(): boolean {
    return this.state === "Empty";
  }

  get emptySinceMs(): number {
    return this.isEmpty ? this.stateSinceMs : -1;
  }

  subscribedTopics(): Set<string> | undefined {
    if (this.isEmpty) return new Set();
    return this.protocolType === "consumer" ? this.members.subscribedTopics(this.protocolName) : undefined;
  }

  heartbeat(memberId: string, groupInstanceId: string | null, generation: number): void {
    this.keepAlive(this.current(memberId, groupInstanceId, generation));
    if (this.state === "PreparingRebalance") throw new Refusal(ErrorCode.RebalanceInProgress);
  }

  sync(request: SyncRequest): SyncReply | Promise<SyncReply> {
    const member = this.current(request.memberId, request.groupInstanceId, request.generationId);
    const protocolType = request.protocolType ?? this.protocolType;
    const protocolName = request.protocolName ?? this.protocolName;
    if (protocolType !== this.protocolType || protocolName !== this.protocolName) {
      throw new Refusal(ErrorCode.InconsistentGroupProtocol);
    }
    if (this.state === "PreparingRebalance") throw new Refusal(ErrorCode.RebalanceInProgress);
    member.hasSynced = true;
    this.keepAlive(member);
    if (this.state === "Stable") return this.syncReply(member);

    member.answerSync?.(syncFailure(ErrorCode.RebalanceInProgress));
    const reply = new Promise<SyncReply>((resolve) => {
      member.answerSync = resolve;
    });
    if (member.memberId === this.leaderId) void this.distribute(request.assignments);
    return reply;
  }

  leave(memberId: string, groupInstanceId: string | null): void {
    if (this.dropPendingId(memberId)) {
      this.completeJoinIfReady();
      return;
    }
    // An admin removes a static member by its instance id alone.
    const knownId = memberId || (this.members.byInstanceId.get(groupInstanceId ?? "")?.memberId ?? "");
    this.evict([this.members.identify(knownId, groupInstanceId)]);
  }

  checkCommit(committer: Committer, _version: number, isTransactional: boolean): undefined {
    const { memberId, groupInstanceId, generationIdOrMemberEpoch: generation } = committer;
    if (generation < 0 && this.isEmpty) return;
    if (isAnonymous(committer) && isTransactional) return;
    const member = this.current(memberId, groupInstanceId, generation);
    if (isTransactional) return;
    if (this.state === "CompletingRebalance") throw new Refusal(ErrorCode.RebalanceInProgress);
    this.keepAlive(member);
  }

  tombstones(): StateRecord[] {
    return [{ key: encodeVersioned(GroupMetadataKey, { group: this.id }), value: null }];
  }

  resume(): void {
    for (const member of this.members.list()) this.keepAlive(member);
    // A group that has just turned classic has no leader, and nobody holds what its last leaver had.
    if (this.state === "Stable" && this.leaderId === null) this.rebalance();
  }

  close(): void {
    this.cancelPhase?.();
    for (const id of this.pendingIds.keys()) this.dropPendingId(id);
    for (const member of this.members.list()) this.members.remove(member, ErrorCode.NotCoordinator);
  }

  /** Starts a rebalance, or carries on with the one under way. */
  rebalance(hasNewMember = false): void {
    const { clock, configs } = this.host;
    if (this.state !== "PreparingRebalance") {
      const gathers = this.isEmpty && configs.number("group.initial.rebalance.delay.ms") > 0;
      this.gatherUntilMs = gathers ? clock.monotonicMs() + this.rebalanceTimeoutMs() : undefined;
      this.answerSyncs(() => syncFailure(ErrorCode.RebalanceInProgress));
      this.enter("PreparingRebalance");
      this.endPhaseAfter(this.rebalanceTimeoutMs(), () => this.completeJoin());
    }
    if (this.gatherUntilMs !== undefined && hasNewMember) {
      const delayMs = Math.min(
        configs.number("group.initial.rebalance.delay.ms"),
        this.gatherUntilMs - clock.monotonicMs(),
      );
      this.endPhaseAfter(delayMs, () => this.completeJoin());
    }
    this.completeJoinIfReady();
  }

  completeJoinIfReady(): void {
    if (this.state !== "PreparingRebalance" || this.gatherUntilMs !== undefined || this.pendingIds.size > 0)
      return;
    if (this.members.list().every(({ answerJoin }) => answerJoin)) this.completeJoin();
  }

  joinReply(member: ClassicMember, withMembers = member.memberId === this.leaderId): JoinReply {
    const describe = (other: ClassicMember) => ({
      ...other,
      metadata: metadataFor(other, this.protocolName),
    });
    return {
      errorCode: ErrorCode.None,
      generationId: this.generation,
      protocolType: this.protocolType,
      protocolName: this.protocolName,
      leader: this.leaderId ?? "",
      memberId: member.memberId,
      members: withMembers ? this.members.list().map(describe) : [],
    };
  }

  /** A member that waits for us cannot send heartbeats, so its session runs only from our answer. */
  keepAlive(member: ClassicMember): void {
    member.cancelSession?.();
    member.cancelSession = this.host.clock.after(member.sessionTimeoutMs, () => {
      if (!member.answerJoin && !member.answerSync) this.evict([member]);
    });
  }

  dropPendingId(memberId: string): boolean {
    this.pendingIds.get(memberId)?.();
    return this.pendingIds.delete(memberId);
  }

  async store(): Promise<void> {
    const value = encodeVersioned(GroupMetadataValue, {
      protocolType: this.protocolType,
      generation: this.generation,
      protocol: this.protocolName,
      leader: this.leaderId,
      currentStateTimestamp: BigInt(this.stateSinceMs),
      members: this.members.list().map((member) => ({
        ...member,
        sessionTimeout: member.sessionTimeoutMs,
        rebalanceTimeout: member.rebalanceTimeoutMs,
        subscription: metadataFor(member, this.protocolName),
      })),
    });
    return this.host.store(this.id, { key: encodeVersioned(GroupMetadataKey, { group: this.id }), value });
  }

  private current(memberId: string, groupInstanceId: string | null, generation: number): ClassicMember {
    const member = this.members.identify(memberId, groupInstanceId);
    if (generation !== this.generation) throw new Refusal(ErrorCode.IllegalGeneration);
    return member;
  }

  private evict(members: ClassicMember[]): void {
    for (const member of members) this.members.remove(member, ErrorCode.UnknownMemberId);
    if (members.length > 0) this.rebalance();
  }

  private completeJoin(): void {
    this.gatherUntilMs = undefined;
    // A static member keeps its place until its session ends.
    for (const member of this.members.list()) {
      if (!member.answerJoin && member.groupInstanceId === null)
        this.members.remove(member, ErrorCode.UnknownMemberId);
    }
    const joined = this.members.list().filter(({ answerJoin }) => answerJoin);
    if (joined.length === 0 && this.members.size > 0) {
      this.endPhaseAfter(this.rebalanceTimeoutMs(), () => this.completeJoin());
      return;
    }

    this.generation++;
    this.protocolName = this.members.electProtocol();
    this.leaderId =
      (joined.find(({ memberId }) => memberId === this.leaderId) ?? joined[0])?.memberId ?? null;
    if (joined.length === 0) {
      this.cancelPhase?.();
      this.enter("Empty");
      // If this is lost, the old members come back at the next start and time out.
      this.store().catch(() => {});
      return;
    }
    this.enter("CompletingRebalance");
    for (const member of this.members.list()) {
      member.hasSynced = false;
      if (member.answerJoin) this.keepAlive(member);
      member.answerJoin?.(this.joinReply(member));
      member.answerJoin = undefined;
    }
    this.endPhaseAfter(this.rebalanceTimeoutMs(), () =>
      this.evict(this.members.list().filter((member) => !member.hasSynced)),
    );
  }

  private async distribute(assignments: SyncRequest["assignments"]): Promise<void> {
    const byMember = new Map(assignments.map(({ memberId, assignment }) => [memberId, assignment]));
    for (const member of this.members.list()) member.assignment = byMember.get(member.memberId) ?? NO_BYTES;
    const { generation } = this;
    const isStored = await this.store().then(
      () => true,
      () => false,
    );
    if (this.state !== "CompletingRebalance" || this.generation !== generation) return;
    if (isStored) this.enter("Stable");
    this.answerSyncs((member) =>
      isStored ? this.syncReply(member) : syncFailure(ErrorCode.CoordinatorNotAvailable),
    );
    if (!isStored) this.rebalance();
  }

  private answerSyncs(replyTo: (member: ClassicMember) => SyncReply): void {
    for (const member of this.members.list()) {
      if (member.answerSync) this.keepAlive(member);
      member.answerSync?.(replyTo(member));
      member.answerSync = undefined;
    }
  }

  private syncReply({ assignment }: ClassicMember): SyncReply {
    return {
      errorCode: ErrorCode.None,
      protocolType: this.protocolType,
      protocolName: this.protocolName,
      assignment,
    };
  }

  private rebalanceTimeoutMs(): number {
    return this.members.list().reduce((longest, member) => Math.max(longest, member.rebalanceTimeoutMs), 0);
  }

  private enter(state: State): void {
    this.state = state;
    this.stateSinceMs = this.host.clock.now();
  }

  private endPhaseAfter(delayMs: number, end: () => void): void {
    this.cancelPhase?.();
    this.cancelPhase = this.host.clock.after(delayMs, end);
  }
}
