import { type DecodedOf, encodeVersioned, type InputOf } from "@/lib/wire/codec";
import {
  ConsumerGroupCurrentMemberAssignmentKey,
  ConsumerGroupCurrentMemberAssignmentValue,
  ConsumerGroupMemberMetadataKey,
  ConsumerGroupMemberMetadataValue,
  ConsumerGroupMetadataKey,
  ConsumerGroupMetadataValue,
  ConsumerGroupTargetAssignmentMemberKey,
  ConsumerGroupTargetAssignmentMemberValue,
  ConsumerGroupTargetAssignmentMetadataKey,
  ConsumerGroupTargetAssignmentMetadataValue,
} from "@/lib/wire/coordinator-records";
import type { StateRecord } from "../log/state-log";
import { type PartitionKey, partitionKey, topicsOf } from "./assignors";

export type Subscription = DecodedOf<typeof ConsumerGroupMemberMetadataValue>;

export const MemberState = { Stable: 0, Unrevoked: 1, Unreleased: 2 } as const;

/** Each partition with the member epoch at which the member got it. */
export type Holdings = Map<PartitionKey, number>;

/** How far a member has come towards its target. */
export interface Progress {
  memberEpoch: number;
  previousMemberEpoch: number;
  state: number;
  assigned: Holdings;
  revoking: Holdings;
}

export function holdingsOf(
  topics: DecodedOf<typeof ConsumerGroupCurrentMemberAssignmentValue>["assignedPartitions"],
): Holdings {
  return new Map(
    topics.flatMap(({ topicId, partitions, assignmentEpochs }) =>
      partitions.map(
        (partition, index) => [partitionKey(topicId, partition), assignmentEpochs?.[index] ?? 0] as const,
      ),
    ),
  );
}

const withEpochs = (holdings: Holdings) =>
  topicsOf(holdings.keys()).map((topic) => ({
    ...topic,
    assignmentEpochs: topic.partitions.map(
      (partition) => holdings.get(partitionKey(topic.topicId, partition)) ?? 0,
    ),
  }));

/** Builds the records of one KIP-848 group. A null value removes. */
export class ConsumerRecords {
  constructor(private readonly groupId: string) {}

  group(value: InputOf<typeof ConsumerGroupMetadataValue> | null): StateRecord {
    const key = encodeVersioned(ConsumerGroupMetadataKey, { groupId: this.groupId });
    return { key, value: value && encodeVersioned(ConsumerGroupMetadataValue, value) };
  }

  assignmentEpoch(assignmentEpoch: number | null): StateRecord {
    const key = encodeVersioned(ConsumerGroupTargetAssignmentMetadataKey, { groupId: this.groupId });
    if (assignmentEpoch === null) return { key, value: null };
    return { key, value: encodeVersioned(ConsumerGroupTargetAssignmentMetadataValue, { assignmentEpoch }) };
  }

  subscription(memberId: string, value: Subscription | null): StateRecord {
    const key = encodeVersioned(ConsumerGroupMemberMetadataKey, { groupId: this.groupId, memberId });
    return { key, value: value && encodeVersioned(ConsumerGroupMemberMetadataValue, value) };
  }

  target(memberId: string, partitions: Set<PartitionKey> | null): StateRecord {
    const key = encodeVersioned(ConsumerGroupTargetAssignmentMemberKey, { groupId: this.groupId, memberId });
    const value = partitions && { topicPartitions: topicsOf(partitions) };
    return { key, value: value && encodeVersioned(ConsumerGroupTargetAssignmentMemberValue, value) };
  }

  progress(memberId: string, progress: Progress | null): StateRecord {
    const key = encodeVersioned(ConsumerGroupCurrentMemberAssignmentKey, { groupId: this.groupId, memberId });
    const value = progress && {
      ...progress,
      assignedPartitions: withEpochs(progress.assigned),
      partitionsPendingRevocation: withEpochs(progress.revoking),
    };
    return { key, value: value && encodeVersioned(ConsumerGroupCurrentMemberAssignmentValue, value) };
  }

  departure(memberId: string): StateRecord[] {
    return [this.progress(memberId, null), this.target(memberId, null), this.subscription(memberId, null)];
  }
}
