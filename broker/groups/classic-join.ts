import { ErrorCode } from "@/lib/wire/errors";
import { Refusal } from "../refusal";
import type { ClassicGroup } from "./classic-group";
import {
  type ClassicMember,
  hasSameProtocols,
  type JoinReply,
  type JoinRequest,
  joinFailure,
  NO_BYTES,
  newMemberId,
} from "./classic-members";
import type { Caller } from "./group";

/** From this version on, a new member first gets its id, so that a retry does not join twice. */
const FIRST_VERSION_WITH_ID_STEP = 4;
const FIRST_VERSION_WITH_SKIP_ASSIGNMENT = 9;

export const needsIdStep = ({ groupInstanceId }: JoinRequest, { version }: Caller) =>
  groupInstanceId === null && version >= FIRST_VERSION_WITH_ID_STEP;

/** Decides what a JoinGroup means: a new member, a restarted instance, or a known member that joins again. */
export function joinClassic(
  group: ClassicGroup,
  request: JoinRequest,
  caller: Caller,
): JoinReply | Promise<JoinReply> {
  const { memberId, groupInstanceId } = request;
  checkProtocols(group, request);
  if (memberId !== "") {
    if (!group.dropPendingId(memberId))
      return rejoin(group, group.members.identify(memberId, groupInstanceId), request);
    return admit(group, newMember(memberId, request, caller), request);
  }

  const member = newMember(newMemberId(groupInstanceId ?? caller.clientId), request, caller);
  const replaced = groupInstanceId === null ? undefined : group.members.byInstanceId.get(groupInstanceId);
  if (replaced) return replace(group, replaced, member, caller.version);
  if (!needsIdStep(request, caller)) return admit(group, member, request);

  checkSize(group);
  const giveUp = () => {
    group.dropPendingId(member.memberId);
    group.completeJoinIfReady();
  };
  group.pendingIds.set(member.memberId, group.host.clock.after(request.sessionTimeoutMs, giveUp));
  return joinFailure(ErrorCode.MemberIdRequired, member.memberId);
}

function checkProtocols({ members, protocolType }: ClassicGroup, request: JoinRequest): void {
  const hasRightType =
    members.size === 0 ? request.protocolType !== "" : request.protocolType === protocolType;
  if (!hasRightType || !request.protocols.some(({ name }) => members.allSupport(name))) {
    throw new Refusal(ErrorCode.InconsistentGroupProtocol);
  }
}

function checkSize({ members, host }: ClassicGroup): void {
  if (members.size >= host.configs.number("group.max.size")) throw new Refusal(ErrorCode.GroupMaxSizeReached);
}

const timeoutsOf = ({ sessionTimeoutMs, rebalanceTimeoutMs }: JoinRequest) => ({
  sessionTimeoutMs,
  rebalanceTimeoutMs: rebalanceTimeoutMs < 0 ? sessionTimeoutMs : rebalanceTimeoutMs,
});

function newMember(memberId: string, request: JoinRequest, { clientId, clientHost }: Caller): ClassicMember {
  const { groupInstanceId, protocols } = request;
  const identity = { memberId, groupInstanceId, clientId, clientHost };
  return { ...identity, ...timeoutsOf(request), protocols, assignment: NO_BYTES, hasSynced: true };
}

function awaitRebalance(group: ClassicGroup, member: ClassicMember, isNew = false): Promise<JoinReply> {
  return new Promise((resolve) => {
    member.answerJoin?.(joinFailure(ErrorCode.RebalanceInProgress, member.memberId));
    member.answerJoin = resolve;
    group.rebalance(isNew);
  });
}

function admit(group: ClassicGroup, member: ClassicMember, request: JoinRequest): Promise<JoinReply> {
  checkSize(group);
  if (group.members.byInstanceId.has(member.groupInstanceId as string))
    throw new Refusal(ErrorCode.FencedInstanceId);
  group.protocolType = request.protocolType;
  group.members.add(member);
  return awaitRebalance(group, member, true);
}

function rejoin(group: ClassicGroup, member: ClassicMember, request: JoinRequest) {
  // It may only have missed our answer. A leader joins a stable group to ask for a new assignment.
  const isSettled =
    group.state === "CompletingRebalance" || (group.state === "Stable" && member.memberId !== group.leaderId);
  if (isSettled && hasSameProtocols(member, request)) return group.joinReply(member);
  Object.assign(member, timeoutsOf(request));
  group.members.setProtocols(member, request.protocols);
  return awaitRebalance(group, member);
}

/** A restarted instance takes over its partitions without a rebalance. */
async function replace(group: ClassicGroup, old: ClassicMember, member: ClassicMember, version: number) {
  const oldLeaderId = group.leaderId ?? "";
  const isLeader = oldLeaderId === old.memberId;
  group.members.remove(old, ErrorCode.FencedInstanceId);
  member.assignment = old.assignment;
  group.members.add(member);
  if (isLeader) group.leaderId = member.memberId;
  if (group.state !== "Stable" || group.members.electProtocol() !== group.protocolName) {
    return awaitRebalance(group, member);
  }

  group.keepAlive(member);
  // An older client that saw itself as the leader would assign anew, so it is told that it is not.
  const reply =
    version >= FIRST_VERSION_WITH_SKIP_ASSIGNMENT
      ? { ...group.joinReply(member), skipAssignment: isLeader }
      : { ...group.joinReply(member, false), leader: oldLeaderId };
  await group.store();
  return reply;
}
