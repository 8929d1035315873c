import { isDeepStrictEqual } from "node:util";
import type { RequestOf, ResponseInput } from "@/lib/wire/api";
import { ErrorCode } from "@/lib/wire/errors";
import type { ConsumerGroupHeartbeat } from "@/lib/wire/messages";
import { randomId } from "../controller/topics";
import { Refusal } from "../refusal";
import { clientPattern } from "../system/regex";
import { keysOf, type PartitionKey, topicsOf } from "./assignors";
import { type ConsumerGroup, type ConsumerMember, NO_PROGRESS, NO_SUBSCRIPTION } from "./consumer-group";
import { type Holdings, MemberState, type Progress, type Subscription } from "./consumer-records";
import type { Caller } from "./group";

export type HeartbeatRequest = RequestOf<typeof ConsumerGroupHeartbeat> &
  Partial<Pick<Subscription, "classicMemberMetadata">>;
type HeartbeatReply = ResponseInput<typeof ConsumerGroupHeartbeat>;

export const MemberEpoch = { Join: 0, Leave: -1, LeaveForRestart: -2 } as const;

export interface HeartbeatCaller extends Caller {
  mayDescribe(topic: string): boolean;
}

/** One heartbeat: who is it, what does it want, and what is its next step towards its target. */
export function heartbeat(
  group: ConsumerGroup,
  request: HeartbeatRequest,
  caller: HeartbeatCaller,
): HeartbeatReply {
  if (request.memberEpoch < 0) return leave(group, request);
  const owned = request.topicPartitions && new Set(keysOf(request.topicPartitions));
  const isJoin = request.memberEpoch === MemberEpoch.Join;
  const member = isJoin ? join(group, request, caller) : identify(group, request);
  if (!isJoin) checkEpoch(member, request.memberEpoch, owned);

  const subscription = subscriptionOf(member.subscription, request, caller);
  if (subscription.subscribedTopicRegex !== member.subscription.subscribedTopicRegex)
    member.matches = undefined;
  if (!isDeepStrictEqual(subscription, member.subscription)) {
    group.commit([group.records.subscription(member.memberId, subscription)]);
  }
  group.keepAlive(member);
  if (subscription.subscribedTopicRegex && member.matches?.topicsVersion !== group.topicsVersion) {
    const names = [...group.host.metadata.topicsByName.keys()].filter(
      clientPattern(subscription.subscribedTopicRegex),
    );
    group.setMatches(subscription.subscribedTopicRegex, names.filter(caller.mayDescribe));
  }
  group.reassign();

  const before = member.progress;
  const progress = reconcile(group, member, owned);
  if (!isDeepStrictEqual(progress, before)) {
    group.commit([group.records.progress(member.memberId, progress)]);
    group.watchRevocation(member);
  }
  // A member sends every field after an error, when it may have missed its assignment.
  const isFull =
    request.rebalanceTimeoutMs !== -1 &&
    owned &&
    (request.subscribedTopicNames ?? request.subscribedTopicRegex) !== null;
  const tellsAssignment = isJoin || isFull || !isDeepStrictEqual(progress.assigned, before.assigned);
  return {
    errorCode: ErrorCode.None,
    memberId: member.memberId,
    memberEpoch: progress.memberEpoch,
    heartbeatIntervalMs: Number(group.host.configs.ofGroup(group.id, "consumer.heartbeat.interval.ms").value),
    assignment: tellsAssignment ? { topicPartitions: topicsOf(progress.assigned.keys()) } : null,
  };
}

export const instanceOf = (group: ConsumerGroup, instanceId: string) =>
  [...group.members.values()].find(({ subscription }) => subscription.instanceId === instanceId);

export function identify(
  group: ConsumerGroup,
  { memberId, instanceId }: Pick<HeartbeatRequest, "memberId" | "instanceId">,
): ConsumerMember {
  if (instanceId === null || group.members.get(memberId)?.subscription.instanceId === instanceId)
    return group.member(memberId);
  const errorCode = instanceOf(group, instanceId) ? ErrorCode.FencedInstanceId : ErrorCode.UnknownMemberId;
  throw new Refusal(errorCode, `${memberId} is not the member behind the instance ${instanceId}`);
}

function join(group: ConsumerGroup, request: HeartbeatRequest, caller: Caller): ConsumerMember {
  const memberId = request.memberId || randomId();
  const previous =
    request.instanceId === null ? group.members.get(memberId) : instanceOf(group, request.instanceId);
  const isAway = previous?.progress.memberEpoch === MemberEpoch.LeaveForRestart;
  if (previous && !isAway) {
    if (previous.memberId === memberId) return previous;
    // A classic instance restarts without a word, so on either side of a migration the newcomer wins.
    if (!request.classicMemberMetadata && !previous.subscription.classicMemberMetadata) {
      throw new Refusal(
        ErrorCode.UnreleasedInstanceId,
        `The instance ${request.instanceId} is still in the group`,
      );
    }
  }
  if (!previous && group.members.size >= group.host.configs.number("group.consumer.max.size")) {
    throw new Refusal(
      ErrorCode.GroupMaxSizeReached,
      "The group is as large as group.consumer.max.size allows",
    );
  }

  // A restarted instance takes over what it had, so nobody else is disturbed.
  const { records } = group;
  const assigned = new Map(Array.from(previous?.progress.assigned.keys() ?? [], (key) => [key, 0]));
  group.commit([
    ...(previous ? records.departure(previous.memberId) : []),
    records.subscription(memberId, subscriptionOf(NO_SUBSCRIPTION, request, caller)),
    records.target(memberId, previous?.target ?? new Set()),
    records.progress(memberId, { ...NO_PROGRESS, assigned }),
  ]);
  return group.member(memberId);
}

function leave(group: ConsumerGroup, request: HeartbeatRequest): HeartbeatReply {
  const { memberId, memberEpoch } = request;
  const member = identify(group, request);
  if (memberEpoch === MemberEpoch.Leave) {
    group.remove(member);
  } else {
    const progress = { ...member.progress, memberEpoch, state: MemberState.Stable, revoking: new Map() };
    group.commit([group.records.progress(memberId, progress)]);
    group.watchRevocation(member);
  }
  return { errorCode: ErrorCode.None, memberId, memberEpoch, heartbeatIntervalMs: 0 };
}

/** The previous epoch passes if the member may only have missed our last answer. */
function checkEpoch({ progress }: ConsumerMember, epoch: number, owned: Set<PartitionKey> | null): void {
  if (epoch === progress.memberEpoch) return;
  const isOneBehind = epoch < progress.memberEpoch && epoch === progress.previousMemberEpoch;
  if (isOneBehind && owned && [...owned].every((key) => progress.assigned.has(key))) return;
  throw new Refusal(
    ErrorCode.FencedMemberEpoch,
    `The member's epoch is ${progress.memberEpoch}, not ${epoch}`,
  );
}

function subscriptionOf(
  known: Subscription,
  request: HeartbeatRequest,
  { clientId, clientHost }: Caller,
): Subscription {
  return {
    ...known,
    clientId,
    clientHost,
    instanceId: request.instanceId ?? known.instanceId,
    rackId: request.rackId ?? known.rackId,
    rebalanceTimeoutMs:
      request.rebalanceTimeoutMs === -1 ? known.rebalanceTimeoutMs : request.rebalanceTimeoutMs,
    subscribedTopicNames: request.subscribedTopicNames?.toSorted() ?? known.subscribedTopicNames,
    subscribedTopicRegex: request.subscribedTopicRegex ?? known.subscribedTopicRegex,
    serverAssignor: request.serverAssignor ?? known.serverAssignor,
    classicMemberMetadata: request.classicMemberMetadata ?? null,
  };
}

/** A member first gives up what it must. Only then does it move to the new epoch and get what is free. */
function reconcile(group: ConsumerGroup, member: ConsumerMember, owned: Set<PartitionKey> | null): Progress {
  const { memberId, target, progress } = member;
  const mayStillOwn = (holdings: Holdings) => [...holdings.keys()].some((key) => !owned || owned.has(key));
  if (progress.state === MemberState.Stable && progress.memberEpoch === group.assignmentEpoch)
    return progress;
  if (progress.state === MemberState.Unrevoked && mayStillOwn(progress.revoking)) return progress;

  const assigned: Holdings = new Map();
  const revoking: Holdings = new Map();
  for (const [key, since] of progress.assigned) (target.has(key) ? assigned : revoking).set(key, since);
  if (mayStillOwn(revoking)) return { ...progress, state: MemberState.Unrevoked, assigned, revoking };

  const memberEpoch = group.assignmentEpoch;
  for (const key of target) {
    if (!assigned.has(key) && (group.holders.get(key) ?? memberId) === memberId)
      assigned.set(key, memberEpoch);
  }
  return {
    memberEpoch,
    previousMemberEpoch:
      memberEpoch === progress.memberEpoch ? progress.previousMemberEpoch : progress.memberEpoch,
    state: assigned.size < target.size ? MemberState.Unreleased : MemberState.Stable,
    assigned,
    revoking: new Map(),
  };
}
