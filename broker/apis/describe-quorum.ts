import { ErrorCode } from "@/lib/wire/errors";
import { DescribeQuorum } from "@/lib/wire/messages";
import { METADATA_TOPIC } from "../controller/topics";
import { defineHandler } from "./handler";

/** The one controller is the whole quorum, and its log is the metadata log. */
export const describeQuorum = defineHandler(DescribeQuorum, ({ topics }, broker, { rights }) => {
  if (!rights.may("Describe", "Cluster"))
    return { errorCode: ErrorCode.ClusterAuthorizationFailed, topics: [] };
  const { controller, metadataLog, endpoints, host } = broker;
  // It outlives every broker, and goes by the first one's id.
  const [nodeId = 0] = controller.nodeIds;
  const nowMs = BigInt(host.clock.now());
  const voter = {
    replicaId: nodeId,
    logEndOffset: BigInt(metadataLog.endOffset),
    lastFetchTimestamp: nowMs,
    lastCaughtUpTimestamp: nowMs,
  };
  const quorum = {
    errorCode: ErrorCode.None,
    leaderId: nodeId,
    leaderEpoch: metadataLog.leaderEpoch,
    highWatermark: BigInt(metadataLog.highWatermark),
    currentVoters: [voter],
  };
  const unknown = {
    errorCode: ErrorCode.UnknownTopicOrPartition,
    leaderId: 0,
    leaderEpoch: 0,
    highWatermark: 0n,
    currentVoters: [],
  };
  const isForLog =
    topics.length === 1 &&
    topics[0]?.topicName === METADATA_TOPIC &&
    `${topics[0].partitions.map(({ partitionIndex }) => partitionIndex)}` === "0";
  const listeners = endpoints.map(({ name, advertised }) => ({ name, ...advertised }));
  return {
    errorCode: ErrorCode.None,
    topics: topics.map(({ topicName, partitions }) => ({
      topicName,
      partitions: partitions.map(({ partitionIndex }) => ({
        partitionIndex,
        observers: [],
        ...(isForLog ? quorum : unknown),
      })),
    })),
    nodes: isForLog ? [{ nodeId, listeners }] : [],
  };
});
