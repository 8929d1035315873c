import { ErrorCode } from "@/lib/wire/errors";
import type { PartitionMetadata } from "../controller/metadata";
import { isValidTopicName } from "../controller/topics";

const NONE: number[] = [];

/** A partition as Metadata and DescribeTopicPartitions show it. */
export const describePartition = (
  { leader, leaderEpoch, replicas, isr }: PartitionMetadata,
  partitionIndex: number,
) => ({
  errorCode: ErrorCode.None,
  partitionIndex,
  leaderId: leader,
  leaderEpoch,
  replicaNodes: replicas,
  isrNodes: isr,
  offlineReplicas: NONE,
  eligibleLeaderReplicas: NONE,
  lastKnownElr: NONE,
});

export const whyMissing = (name: string) =>
  isValidTopicName(name) ? ErrorCode.UnknownTopicOrPartition : ErrorCode.InvalidTopicException;
