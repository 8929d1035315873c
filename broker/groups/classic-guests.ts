import { decodeVersioned, MalformedError } from "@/lib/wire/codec";
import { ConsumerProtocolSubscription } from "@/lib/wire/consumer-protocol";
import { ErrorCode } from "@/lib/wire/errors";
import { Refusal } from "../refusal";
import { needsIdStep } from "./classic-join";
import {
  type JoinReply,
  type JoinRequest,
  joinFailure,
  newMemberId,
  type SyncReply,
  type SyncRequest,
} from "./classic-members";
import type { ConsumerGroup } from "./consumer-group";
import { heartbeat, identify, instanceOf, MemberEpoch } from "./consumer-heartbeat";
import { MemberState } from "./consumer-records";
import type { Caller } from "./group";
import { allSupport, assignmentBytes, classicSubscription, withIds } from "./migration";

/**
 * Serves members on the classic protocol inside a KIP-848 group, while an application moves from one to the
 * other. A join acts as a heartbeat, the member epoch as the generation, and the broker as the leader.
 */
export class ClassicGuests {
  constructor(private readonly group: ConsumerGroup) {}

  join(request: JoinRequest, caller: Caller): JoinReply {
    const { group } = this;
    const { groupId, groupInstanceId: instanceId, protocolType, protocols } = request;
    if (
      protocolType !== group.protocolType ||
      !protocols[0] ||
      !protocols.some(({ name }) => allSupport(group, name))
    ) {
      throw new Refusal(ErrorCode.InconsistentGroupProtocol);
    }
    const memberId = request.memberId || newMemberId(instanceId ?? caller.clientId);
    if (request.memberId === "" && needsIdStep(request, caller))
      return joinFailure(ErrorCode.MemberIdRequired, memberId);
    if (request.memberId !== "" && instanceId !== null) identify(group, { memberId, instanceId });

    const wanted = readSubscription(protocols[0].metadata);
    const { memberEpoch } = heartbeat(
      group,
      {
        ...classicSubscription(request, wanted),
        groupId,
        memberId,
        memberEpoch: MemberEpoch.Join,
        topicPartitions: withIds(group.host, wanted.ownedPartitions),
      },
      // Only patterns need this, and a classic member resolves its own.
      { ...caller, mayDescribe: () => false },
    );
    group.stopAwaitingJoin(group.member(memberId));
    const protocolName = protocols[0].name;
    return {
      errorCode: ErrorCode.None,
      generationId: memberEpoch,
      protocolType,
      protocolName,
      memberId,
      leader: "",
      members: [],
    };
  }

  sync(request: SyncRequest): SyncReply {
    const { member, protocol } = this.current(
      request.memberId,
      request.groupInstanceId,
      request.generationId,
    );
    const { protocolType, protocolName } = request;
    if (
      (protocolType ?? this.group.protocolType) !== this.group.protocolType ||
      (protocolName ?? protocol.name) !== protocol.name
    ) {
      throw new Refusal(ErrorCode.InconsistentGroupProtocol);
    }
    const { state, memberEpoch, assigned } = member.progress;
    if (memberEpoch < this.group.epoch && state !== MemberState.Unrevoked)
      throw new Refusal(ErrorCode.RebalanceInProgress);
    const assignment = assignmentBytes(this.group.host, assigned.keys(), protocol.metadata);
    return { errorCode: ErrorCode.None, protocolType, protocolName, assignment };
  }

  /** A guest moves only by joining, so it is asked to whenever it has a step to take. */
  heartbeat(memberId: string, instanceId: string | null, generation: number): void {
    const { group } = this;
    const { member } = this.current(memberId, instanceId, generation);
    group.reassign();
    const { state, memberEpoch } = member.progress;
    const isReleased = () =>
      [...member.target].every((key) => (group.holders.get(key) ?? memberId) === memberId);
    if (
      memberEpoch < group.epoch ||
      state === MemberState.Unrevoked ||
      (state === MemberState.Unreleased && isReleased())
    ) {
      group.awaitJoin(member);
      throw new Refusal(ErrorCode.RebalanceInProgress);
    }
  }

  /** This is also how an admin removes a member of either protocol, a static one by its instance id alone. */
  leave(memberId: string, instanceId: string | null): void {
    const knownId = memberId || (instanceOf(this.group, instanceId ?? "")?.memberId ?? "");
    this.group.remove(identify(this.group, { memberId: knownId, instanceId }));
  }

  private current(memberId: string, instanceId: string | null, generation: number) {
    const member = identify(this.group, { memberId, instanceId });
    const protocol = member.subscription.classicMemberMetadata?.supportedProtocols[0];
    if (!protocol) throw new Refusal(ErrorCode.UnknownMemberId);
    if (generation !== member.progress.memberEpoch) throw new Refusal(ErrorCode.IllegalGeneration);
    this.group.keepAlive(member);
    return { member, protocol };
  }
}

function readSubscription(metadata: Buffer) {
  try {
    return decodeVersioned(ConsumerProtocolSubscription, metadata);
  } catch (error) {
    throw error instanceof MalformedError ? new Refusal(ErrorCode.InconsistentGroupProtocol) : error;
  }
}
