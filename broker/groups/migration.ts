// A group with members changes its type as they change their protocol, so an application can move by a rolling restart.
import { type DecodedOf, decodeVersioned, encodeVersioned, MalformedError } from "@/lib/wire/codec";
import { ConsumerProtocolAssignment, ConsumerProtocolSubscription } from "@/lib/wire/consumer-protocol";
import { GroupMetadataKey, GroupMetadataValue } from "@/lib/wire/coordinator-records";
import { ErrorCode } from "@/lib/wire/errors";
import type { StateRecord } from "../log/state-log";
import { Refusal } from "../refusal";
import { keysOf, type PartitionKey, topicsOf } from "./assignors";
import type { ClassicGroup } from "./classic-group";
import { type ClassicMember, metadataFor } from "./classic-members";
import type { ConsumerGroup } from "./consumer-group";
import { ConsumerRecords, MemberState } from "./consumer-records";
import type { GroupHost } from "./group";

type Joiner = Pick<
  ClassicMember,
  "groupInstanceId" | "protocols" | "sessionTimeoutMs" | "rebalanceTimeoutMs"
>;

/** Whether every classic member of the group can use the protocol. */
export const allSupport = (group: ConsumerGroup, protocolName: string) =>
  [...group.members.values()].every(
    ({ subscription }) =>
      subscription.classicMemberMetadata?.supportedProtocols.some(({ name }) => name === protocolName) ??
      true,
  );

export function classicSubscription(
  member: Joiner,
  { topics, rackId }: DecodedOf<typeof ConsumerProtocolSubscription>,
) {
  const { sessionTimeoutMs, rebalanceTimeoutMs } = member;
  return {
    instanceId: member.groupInstanceId,
    rackId,
    rebalanceTimeoutMs: rebalanceTimeoutMs < 0 ? sessionTimeoutMs : rebalanceTimeoutMs,
    subscribedTopicNames: topics.toSorted(),
    subscribedTopicRegex: null,
    serverAssignor: null,
    classicMemberMetadata: { sessionTimeoutMs, supportedProtocols: member.protocols },
  };
}

export function withIds({ metadata }: GroupHost, topics: { topic: string; partitions: number[] }[]) {
  return topics.flatMap(({ topic, partitions }) => {
    const topicId = metadata.topicsByName.get(topic)?.id;
    return topicId === undefined ? [] : { topicId, partitions };
  });
}

/** In the version of the member's subscription, which is the newest that it can read. */
export function assignmentBytes(
  { metadata }: GroupHost,
  keys: Iterable<PartitionKey>,
  subscription: Buffer,
): Buffer {
  const assignedPartitions = topicsOf(keys).flatMap(({ topicId, partitions }) => {
    const topic = metadata.topic.get(topicId)?.name;
    return topic === undefined ? [] : { topic, partitions };
  });
  const version = Math.max(
    0,
    Math.min(
      subscription.length < 2 ? 0 : subscription.readInt16BE(),
      ConsumerProtocolAssignment.versions.max,
    ),
  );
  return encodeVersioned(ConsumerProtocolAssignment, { assignedPartitions }, version);
}

/** The records that make a KIP-848 group of a classic one, in which everyone keeps what it has. */
export function upgradeRecords(group: ClassicGroup): StateRecord[] {
  const refusal = new Refusal(
    ErrorCode.GroupIdNotFound,
    `${group.id} is a classic group whose assignments only its own members understand`,
  );
  const records = new ConsumerRecords(group.id);
  const epoch = group.generation;

  function convert(member: ClassicMember): StateRecord[] {
    const { memberId, clientId, clientHost, assignment, protocols } = member;
    const subscription = metadataFor(member, group.protocolName ?? protocols[0]?.name ?? null);
    const wanted = decodeVersioned(ConsumerProtocolSubscription, subscription);
    const held = assignment.length > 0 ? decodeVersioned(ConsumerProtocolAssignment, assignment) : undefined;
    if (held?.userData?.length) throw refusal;
    const keys = keysOf(withIds(group.host, held?.assignedPartitions ?? []));
    return [
      records.subscription(memberId, { ...classicSubscription(member, wanted), clientId, clientHost }),
      records.target(memberId, new Set(keys)),
      records.progress(memberId, {
        memberEpoch: epoch,
        previousMemberEpoch: epoch,
        state: MemberState.Stable,
        assigned: new Map(keys.map((key) => [key, epoch])),
        revoking: new Map(),
      }),
    ];
  }

  if (group.protocolType !== "consumer") throw refusal;
  try {
    const members = group.members.list().flatMap(convert);
    return [...group.tombstones(), records.group({ epoch }), records.assignmentEpoch(epoch), ...members];
  } catch (error) {
    throw error instanceof MalformedError ? refusal : error;
  }
}

/** The records that make a classic group of a KIP-848 one whose members are all classic. */
export function downgradeRecords(group: ConsumerGroup): StateRecord[] {
  const [first] = group.members.values();
  const offered = first?.subscription.classicMemberMetadata?.supportedProtocols;
  const protocol = offered?.find(({ name }) => allSupport(group, name))?.name ?? null;
  const members = [...group.members.values()].flatMap(({ memberId, subscription, target }) => {
    const classic = subscription.classicMemberMetadata;
    const metadata = classic?.supportedProtocols.find(({ name }) => name === protocol)?.metadata;
    if (!classic || !metadata) return [];
    return {
      ...subscription,
      memberId,
      groupInstanceId: subscription.instanceId,
      sessionTimeout: classic.sessionTimeoutMs,
      rebalanceTimeout: subscription.rebalanceTimeoutMs,
      subscription: metadata,
      assignment: assignmentBytes(group.host, target, metadata),
    };
  });
  const value = encodeVersioned(GroupMetadataValue, {
    protocolType: group.protocolType,
    generation: group.epoch,
    protocol,
    leader: null,
    currentStateTimestamp: BigInt(group.host.clock.now()),
    members,
  });
  return [
    ...[...group.members.keys()].flatMap((memberId) => group.records.departure(memberId)),
    ...group.tombstones(),
    { key: encodeVersioned(GroupMetadataKey, { group: group.id }), value },
  ];
}
