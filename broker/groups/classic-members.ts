import { randomUUID } from "node:crypto";
import type { RequestOf, ResponseInput } from "@/lib/wire/api";
import { decodeVersioned } from "@/lib/wire/codec";
import { ConsumerProtocolSubscription } from "@/lib/wire/consumer-protocol";
import { ErrorCode } from "@/lib/wire/errors";
import type { JoinGroup, SyncGroup } from "@/lib/wire/messages";
import { Refusal } from "../refusal";
import type { Cancel } from "../system/clock";

export type JoinRequest = RequestOf<typeof JoinGroup>;
export type JoinReply = ResponseInput<typeof JoinGroup>;
export type SyncRequest = RequestOf<typeof SyncGroup>;
export type SyncReply = ResponseInput<typeof SyncGroup>;

export const NO_BYTES: Buffer = Buffer.alloc(0);
/** Leaves a member id room within the protocol's longest string. */
const MAX_ID_PREFIX_LENGTH = 1000;

export interface ClassicMember {
  memberId: string;
  groupInstanceId: string | null;
  clientId: string;
  clientHost: string;
  sessionTimeoutMs: number;
  rebalanceTimeoutMs: number;
  /** In the order of its preference. */
  protocols: { name: string; metadata: Buffer }[];
  assignment: Buffer;
  hasSynced: boolean;
  /** Set while its request waits. */
  answerJoin?: (reply: JoinReply) => void;
  answerSync?: (reply: SyncReply) => void;
  cancelSession?: Cancel;
}

export const newMemberId = (prefix: string) => `${prefix.slice(0, MAX_ID_PREFIX_LENGTH)}-${randomUUID()}`;

export const joinFailure = (errorCode: number, memberId: string): JoinReply => ({
  errorCode,
  memberId,
  leader: "",
  members: [],
});

export const syncFailure = (errorCode: number): SyncReply => ({ errorCode, assignment: NO_BYTES });

export const metadataFor = (member: ClassicMember, protocolName: string | null) =>
  member.protocols.find(({ name }) => name === protocolName)?.metadata ?? NO_BYTES;

export function hasSameProtocols({ protocols }: ClassicMember, request: JoinRequest): boolean {
  return (
    protocols.length === request.protocols.length &&
    request.protocols.every(({ name, metadata }, index) => {
      return protocols[index]?.name === name && protocols[index].metadata.equals(metadata);
    })
  );
}

/** The members of a classic group, with the protocols that they have in common. */
export class ClassicMembers {
  readonly byId = new Map<string, ClassicMember>();
  readonly byInstanceId = new Map<string, ClassicMember>();
  private readonly supporters = new Map<string, number>();

  get size(): number {
    return this.byId.size;
  }

  list(): ClassicMember[] {
    return [...this.byId.values()];
  }

  add(member: ClassicMember): void {
    this.byId.set(member.memberId, member);
    if (member.groupInstanceId !== null) this.byInstanceId.set(member.groupInstanceId, member);
    this.countSupport(member, 1);
  }

  /** Whatever the member still waits for ends with `errorCode`. */
  remove(member: ClassicMember, errorCode: number): void {
    this.byId.delete(member.memberId);
    if (member.groupInstanceId !== null) this.byInstanceId.delete(member.groupInstanceId);
    this.countSupport(member, -1);
    member.cancelSession?.();
    member.answerJoin?.(joinFailure(errorCode, member.memberId));
    member.answerSync?.(syncFailure(errorCode));
  }

  setProtocols(member: ClassicMember, protocols: ClassicMember["protocols"]): void {
    this.countSupport(member, -1);
    member.protocols = protocols;
    this.countSupport(member, 1);
  }

  /** The member that a request speaks for. An instance that was replaced is told so. */
  identify(memberId: string, groupInstanceId: string | null): ClassicMember {
    const member =
      groupInstanceId === null ? this.byId.get(memberId) : this.byInstanceId.get(groupInstanceId);
    if (!member) throw new Refusal(ErrorCode.UnknownMemberId);
    if (member.memberId !== memberId) throw new Refusal(ErrorCode.FencedInstanceId);
    return member;
  }

  allSupport(protocolName: string): boolean {
    return (this.supporters.get(protocolName) ?? 0) === this.size;
  }

  /** Each member votes for its favourite among the protocols that all of them support. */
  electProtocol(): string | null {
    const votes = new Map<string, number>();
    for (const { protocols } of this.byId.values()) {
      const favourite = protocols.find(({ name }) => this.allSupport(name));
      if (favourite) votes.set(favourite.name, (votes.get(favourite.name) ?? 0) + 1);
    }
    return [...votes].sort((left, right) => right[1] - left[1])[0]?.[0] ?? null;
  }

  subscribedTopics(protocolName: string | null): Set<string> | undefined {
    try {
      const topicsOf = (member: ClassicMember) =>
        decodeVersioned(ConsumerProtocolSubscription, metadataFor(member, protocolName)).topics;
      return new Set(this.list().flatMap(topicsOf));
    } catch {
      return undefined;
    }
  }

  private countSupport({ protocols }: ClassicMember, change: number): void {
    for (const name of new Set(protocols.map((protocol) => protocol.name))) {
      const count = (this.supporters.get(name) ?? 0) + change;
      if (count === 0) this.supporters.delete(name);
      else this.supporters.set(name, count);
    }
  }
}
