import { decodeVersioned, MalformedError } from "@/lib/wire/codec";
import { ConsumerProtocolAssignment } from "@/lib/wire/consumer-protocol";
import { ErrorCode } from "@/lib/wire/errors";
import {
  ConsumerGroupDescribe,
  DescribeGroups,
  ShareGroupDescribe,
  StreamsGroupDescribe,
} from "@/lib/wire/messages";
import { chunks } from "./chunks";
import type { Connection } from "./connection";
import { unanswered } from "./errors";
import { GROUPS_PER_REQUEST } from "./groups";
import type { TopicPartitions } from "./routes";

export interface Member {
  memberId: string;
  instanceId: string | null;
  clientId: string;
  host: string;
  assignment: TopicPartitions[];
}

export interface Membership {
  state: string;
  assignor: string;
  /** Rises with each rebalance; classic groups do not tell theirs. */
  epoch?: number;
  members: Member[];
}

type Described = Membership & { groupId: string; errorCode: number };
type Describe = (coordinator: Connection, groupIds: string[]) => Promise<Described[]>;

interface DescribedMember {
  memberId: string;
  clientId: string;
  clientHost: string;
  instanceId?: string | null;
}

const toMember = (member: DescribedMember, assignment: TopicPartitions[]): Member => ({
  memberId: member.memberId,
  instanceId: member.instanceId ?? null,
  clientId: member.clientId,
  // Kafka prints a Java InetAddress, which is "name/address" with the name mostly empty.
  host: member.clientHost.replace(/^\//, ""),
  assignment,
});

/** The bytes are the clients' own, and empty during a rebalance. */
function readAssignment(bytes: Buffer): TopicPartitions[] {
  try {
    return bytes.length === 0 ? [] : decodeVersioned(ConsumerProtocolAssignment, bytes).assignedPartitions;
  } catch (error) {
    if (error instanceof MalformedError) return [];
    throw error;
  }
}

const describeClassic: Describe = async (coordinator, groups) =>
  (await coordinator.send(DescribeGroups, { groups })).groups.map((group) => ({
    groupId: group.groupId,
    errorCode: group.errorCode,
    state: group.groupState,
    assignor: group.protocolData,
    members: group.members.map((member) =>
      toMember(
        { ...member, instanceId: member.groupInstanceId },
        group.protocolType === "consumer" ? readAssignment(member.memberAssignment) : [],
      ),
    ),
  }));

const describeAssigned =
  (api: typeof ConsumerGroupDescribe | typeof ShareGroupDescribe): Describe =>
  async (coordinator, groupIds) =>
    (await coordinator.send(api, { groupIds, includeAuthorizedOperations: false })).groups.map((group) => ({
      groupId: group.groupId,
      errorCode: group.errorCode,
      state: group.groupState,
      assignor: group.assignorName,
      epoch: group.groupEpoch,
      members: group.members.map((member) =>
        toMember(
          member,
          member.assignment.topicPartitions.map(({ topicName, partitions }) => ({
            topic: topicName,
            partitions,
          })),
        ),
      ),
    }));

/** A task is one partition number of every source topic of its subtopology. */
const describeStreams: Describe = async (coordinator, groupIds) => {
  const request = { groupIds, includeAuthorizedOperations: false };
  return (await coordinator.send(StreamsGroupDescribe, request)).groups.map((group) => {
    const sources = new Map(
      group.topology?.subtopologies?.map(({ subtopologyId, sourceTopics, repartitionSourceTopics }) => [
        subtopologyId,
        [...sourceTopics, ...repartitionSourceTopics.map(({ name }) => name)],
      ]),
    );
    const members = group.members.map((member) =>
      toMember(
        member,
        member.assignment.activeTasks.flatMap(({ subtopologyId, partitions }) =>
          (sources.get(subtopologyId) ?? []).map((topic) => ({ topic, partitions })),
        ),
      ),
    );
    const { groupId, errorCode, groupState: state, groupEpoch: epoch } = group;
    return { groupId, errorCode, state, assignor: group.assignorName ?? "", epoch, members };
  });
};

/** DescribeGroups calls every group of another protocol dead, so each protocol has its own call. */
const DESCRIBE = {
  classic: describeClassic,
  consumer: describeAssigned(ConsumerGroupDescribe),
  share: describeAssigned(ShareGroupDescribe),
  streams: describeStreams,
};

export type GroupProtocol = keyof typeof DESCRIBE;
export const GROUP_PROTOCOLS = Object.keys(DESCRIBE) as GroupProtocol[];

/** Brokers before 3.8 have only classic groups, and tell no type. */
export const protocolOf = (groupType: string): GroupProtocol =>
  GROUP_PROTOCOLS.find((protocol) => protocol === groupType.toLowerCase()) ?? "classic";

/** A group that fails is left out. */
export async function describeMembers(coordinator: Connection, protocol: GroupProtocol, groupIds: string[]) {
  const runs = chunks(groupIds, GROUPS_PER_REQUEST);
  const answers = await Promise.all(
    runs.map((run) => DESCRIBE[protocol](coordinator, run).catch(unanswered)),
  );
  const described = answers
    .flatMap((groups) => groups ?? [])
    .filter(({ errorCode }) => errorCode === ErrorCode.None);
  return new Map<string, Membership>(described.map((group) => [group.groupId, group]));
}
