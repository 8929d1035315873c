import { refusal } from "@/lib/contract/errors";
import { topicName } from "@/lib/contract/topics";
import { parseDatetime, parseDuration, parseOffset } from "@/lib/contract/topics-positions";
import type { KafkaClient, TopicMetadata } from "@/lib/kafka/client";
import { KafkaError, throwIfFailed } from "@/lib/kafka/errors";
import { readOffsets } from "@/lib/kafka/offsets";
import { PartitionMap, type Place } from "@/lib/kafka/partition-map";
import { Routes } from "@/lib/kafka/routes";
import { OffsetTimestamp } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";

export function needValue<Value>(value: Value | undefined, expected: string): Value {
  if (value === undefined) throw refusal("INVALID_INPUT", { problem: `value: use ${expected}` });
  return value;
}

export const offsetIn = (value = "") => needValue(parseOffset(value), "a whole number");

export function timeIn(kind: "datetime" | "duration", value = ""): number {
  return kind === "datetime"
    ? needValue(parseDatetime(value), "a date and time such as 2027-01-31T09:00:00+01:00")
    : Math.max(
        0,
        Date.now() - needValue(parseDuration(value), "a time with its unit, such as PT1H or 90min"),
      );
}

/** Every partition of a topic, or some. */
export interface Selection {
  topic: string;
  partitions?: number[] | undefined;
}

export interface Log extends Place {
  leader: number;
  logStart: bigint;
  logEnd: bigint;
}

export interface Logs {
  clusterId: string;
  topics: Map<string, TopicMetadata>;
  /** By topic and number. */
  logs: Log[];
}

export const withinLog = ({ logStart, logEnd }: Log, offset: bigint) =>
  offset < logStart ? logStart : offset > logEnd ? logEnd : offset;

/** Every partition must answer, since a change that leaves some out would pass for a whole one. */
async function lookUp(client: KafkaClient, places: (Place & { leader: number })[], timestamp: bigint) {
  const routes = new Routes();
  for (const { leader, topic, partition } of places) routes.add(leader, topic, partition);
  const offsets = await readOffsets(client, routes, timestamp);
  return (place: Place): bigint => {
    const offset = offsets.get(place);
    if (offset !== undefined) return offset;
    const problem = `Partition ${place.partition} of ${place.topic} did not tell its offsets`;
    throw new KafkaError(ErrorCode.LeaderNotAvailable, problem);
  };
}

/** Where the chosen partitions start and end now. */
export async function readLogs(client: KafkaClient, selections: Selection[]): Promise<Logs> {
  const names = [...new Set(selections.map(({ topic }) => topic))];
  const metadata = await client.metadata(names.filter((name) => topicName.safeParse(name).success));
  const topics = new Map(metadata.topics.map((topic) => [topic.name ?? "", topic]));
  const leaders = new PartitionMap<number>();
  for (const [topic, { partitions }] of topics) {
    for (const { partitionIndex: partition, leaderId } of partitions)
      leaders.set({ topic, partition }, leaderId);
  }

  const chosen = new PartitionMap<true>();
  for (const { topic, partitions } of selections) {
    const described = topics.get(topic);
    if (!described || described.errorCode === ErrorCode.UnknownTopicOrPartition) {
      throw refusal("TOPIC_NOT_FOUND", { topic });
    }
    throwIfFailed(described);
    for (const partition of partitions ?? described.partitions.keys()) {
      if (leaders.get({ topic, partition }) === undefined)
        throw refusal("PARTITION_NOT_FOUND", { topic, partition });
      chosen.set({ topic, partition }, true);
    }
  }

  const places = chosen.places().map((place) => ({ ...place, leader: leaders.get(place) as number }));
  const [startOf, endOf] = await Promise.all([
    lookUp(client, places, OffsetTimestamp.Earliest),
    lookUp(client, places, OffsetTimestamp.Latest),
  ]);
  const logs = places.map((place) => ({ ...place, logStart: startOf(place), logEnd: endOf(place) }));
  return { clusterId: metadata.clusterId ?? "", topics, logs };
}

/** The first record at or after a time. With none, the end as it was read before, so that no newer one is passed. */
export async function offsetsAt(client: KafkaClient, logs: Log[], time: number) {
  // Negative times have other meanings to ListOffsets.
  const firstOf = await lookUp(client, logs, BigInt(Math.max(0, time)));
  return (log: Log) => (firstOf(log) < 0n ? log.logEnd : withinLog(log, firstOf(log)));
}
