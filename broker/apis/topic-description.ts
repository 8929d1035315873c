import { ErrorCode } from "@/lib/wire/errors";
import type { Broker } from "../broker";
import { NO_LEADER } from "../controller/leadership";
import type { PartitionMetadata } from "../controller/metadata";
import { isValidTopicName } from "../controller/topics";

const NONE: number[] = [];

/** A partition as Metadata and DescribeTopicPartitions show it. */
export function describePartition(
  { leader, leaderEpoch, replicas, isr }: PartitionMetadata,
  partitionIndex: number,
  { controller }: Broker,
) {
  const isAllAlive = controller.liveNodeIds.size === controller.nodeIds.length;
  return {
    errorCode: leader === NO_LEADER ? ErrorCode.LeaderNotAvailable : ErrorCode.None,
    partitionIndex,
    leaderId: leader,
    leaderEpoch,
    replicaNodes: replicas,
    isrNodes: isr,
    offlineReplicas: isAllAlive ? NONE : replicas.filter((id) => !controller.liveNodeIds.has(id)),
    eligibleLeaderReplicas: NONE,
    lastKnownElr: NONE,
  };
}

export const whyMissing = (name: string) =>
  isValidTopicName(name) ? ErrorCode.UnknownTopicOrPartition : ErrorCode.InvalidTopicException;
