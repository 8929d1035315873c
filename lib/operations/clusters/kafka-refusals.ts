import { refusal } from "@/lib/contract/errors";
import { ConnectionError, hasCode, KafkaError } from "@/lib/kafka/errors";
import { ErrorCode } from "@/lib/wire/errors";

const DENIALS = [
  ErrorCode.TopicAuthorizationFailed,
  ErrorCode.GroupAuthorizationFailed,
  ErrorCode.ClusterAuthorizationFailed,
];

const OUTAGES = [
  ErrorCode.BrokerNotAvailable,
  ErrorCode.LeaderNotAvailable,
  ErrorCode.NotLeaderOrFollower,
  ErrorCode.RequestTimedOut,
  ErrorCode.NotController,
  ErrorCode.NotCoordinator,
  ErrorCode.CoordinatorNotAvailable,
  ErrorCode.CoordinatorLoadInProgress,
];

/** Runs live calls to a cluster, and turns their failure into a refusal that names the cause. */
export async function withKafka<Result>(
  { cluster, topic, group }: { cluster: string; topic?: string; group?: string },
  calls: () => Promise<Result>,
): Promise<Result> {
  try {
    return await calls();
  } catch (error) {
    if (!(error instanceof KafkaError || error instanceof ConnectionError)) throw error;
    const detail = error.message;
    if (error instanceof ConnectionError || hasCode(error, ...OUTAGES)) {
      throw refusal("CLUSTER_UNREACHABLE", { cluster, detail });
    }
    if (topic !== undefined && error.code === ErrorCode.UnknownTopicOrPartition) {
      throw refusal("TOPIC_NOT_FOUND", { topic });
    }
    if (topic !== undefined && error.code === ErrorCode.TopicAlreadyExists)
      throw refusal("TOPIC_EXISTS", { topic });
    if (group !== undefined && error.code === ErrorCode.GroupIdNotFound)
      throw refusal("GROUP_NOT_FOUND", { group });
    throw refusal(hasCode(error, ...DENIALS) ? "KAFKA_DENIED" : "KAFKA_REFUSED", { detail });
  }
}
