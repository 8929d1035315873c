import { ErrorCode } from "@/lib/wire/errors";
import type { Broker } from "../broker";
import type { TopicLogs } from "../log/log-store";
import type { PartitionLog } from "../log/partition-log";
import { Refusal } from "../refusal";
import type { Operation } from "../security/authorizer";
import type { Call } from "./handler";

/** The right comes before the name is looked up, so that a refusal does not tell whether the topic exists. */
export function findTopic(
  { logs }: Broker,
  { rights }: Call,
  operation: Operation,
  name: string,
  topicId = "",
  usesId = false,
): TopicLogs {
  const topic = usesId ? logs.byId.get(topicId) : logs.byName.get(name);
  if (usesId && !topic) throw new Refusal(ErrorCode.UnknownTopicId);
  rights.demand(operation, "Topic", topic?.metadata.name ?? name);
  if (!topic) throw new Refusal(ErrorCode.UnknownTopicOrPartition);
  return topic;
}

export function logOf({ logs }: TopicLogs, partition: number): PartitionLog {
  const log = logs[partition];
  if (!log) throw new Refusal(ErrorCode.UnknownTopicOrPartition);
  if (!log.isLeader) throw new Refusal(ErrorCode.NotLeaderOrFollower);
  if (log.offline) throw log.offline;
  return log;
}

/** A client that states the epoch that it knows learns whether its metadata is behind or ahead of ours. */
export function checkLeaderEpoch({ leaderEpoch }: PartitionLog, known: number): void {
  if (known < 0 || known === leaderEpoch) return;
  throw new Refusal(known < leaderEpoch ? ErrorCode.FencedLeaderEpoch : ErrorCode.UnknownLeaderEpoch);
}
