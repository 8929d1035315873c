import { refusal } from "@/lib/contract/errors";
import type { KafkaClient, TopicMetadata } from "@/lib/kafka/client";
import { readTopicSettings } from "@/lib/kafka/configs";
import { hasCode } from "@/lib/kafka/errors";
import { deleteRecords as deleteBelow } from "@/lib/kafka/topics";
import { ErrorCode } from "@/lib/wire/errors";
import { viewOf } from "../clusters/view";
import { operations } from "../implement";
import { groupsBehind } from "./data-loss";
import { withTopic } from "./live";
import { type Log, offsetIn, offsetsAt, readLogs, timeIn, withinLog } from "./log-places";

const END_OF_LOG = -1n;

async function readOwnLogs(client: KafkaClient, topic: string, partitions?: number[]) {
  const { topics, logs } = await readLogs(client, [{ topic, partitions }]);
  const described = topics.get(topic) as TopicMetadata;
  if (described.isInternal) throw refusal("TOPIC_INTERNAL", { topic });
  const cut = (below: Map<number, bigint>) =>
    deleteBelow(client, described, below).catch((error) => {
      throw hasCode(error, ErrorCode.PolicyViolation) ? refusal("TOPIC_COMPACTED", { topic }) : error;
    });
  return { logs, cut };
}

function countBelow(logs: Log[], starts: Map<number, bigint>) {
  const partitions = logs.map(({ partition, logStart }) => {
    const newStart = starts.get(partition) ?? logStart;
    return {
      partition,
      logStart: String(logStart),
      newStart: String(newStart),
      records: String(newStart - logStart),
    };
  });
  return { partitions, records: String(partitions.reduce((sum, { records }) => sum + BigInt(records), 0n)) };
}

export const empty = operations.topics.empty.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const { logs, cut } = await readOwnLogs(monitor.client, input.topic);
    const starts = await cut(new Map(logs.map(({ partition }) => [partition, END_OF_LOG])));
    const result = { deletedRecords: countBelow(logs, starts).records };
    context.noteInAudit(result);
    await monitor.showChange(() => true);
    return result;
  }),
);

/** An offset past the end is refused, since a slip of one digit would empty the partition. */
const atOffset = (offset: bigint) => (log: Log) => {
  const { topic, partition, logEnd } = log;
  if (offset < 0n) throw refusal("INVALID_INPUT", { problem: "value: an offset cannot be negative" });
  if (offset > logEnd) throw refusal("OFFSET_BEYOND_LOG", { topic, partition, logEnd: String(logEnd) });
  return withinLog(log, offset);
};

export const deleteRecords = operations.topics.deleteRecords.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const { client } = monitor;
    const { cluster, topic, before, value } = input;
    const time = before === "offset" ? null : timeIn(before, value);
    // A slip in the year or the zone would empty the topic, with what was written after the preview.
    if (time !== null && time > Date.now())
      throw refusal("TIME_IN_FUTURE", { time: new Date(time).toJSON() });
    const { logs, cut } = await readOwnLogs(client, topic, input.partitions);
    const policy = (await readTopicSettings(client, [topic], ["cleanup.policy"]))
      .get(topic)
      ?.get("cleanup.policy");
    if (policy === "compact") throw refusal("TOPIC_COMPACTED", { topic });

    const cutOf = time === null ? atOffset(offsetIn(value)) : await offsetsAt(client, logs, time);
    const below = new Map(
      logs.filter((log) => cutOf(log) > log.logStart).map((log) => [log.partition, cutOf(log)]),
    );
    await monitor.showChange(({ topics }) => topics.has(topic));
    const unreadBy = groupsBehind(viewOf(context, cluster).snapshot, topic, below);
    if (input.dryRun) return { time, unreadBy, ...countBelow(logs, below) };

    context.noteInAudit({
      before: Object.fromEntries(logs.map((log) => [log.partition, String(log.logStart)])),
    });
    const result = countBelow(logs, await cut(below));
    const after = Object.fromEntries(
      result.partitions.map(({ partition, newStart }) => [partition, newStart]),
    );
    context.noteInAudit({ after, deletedRecords: result.records });
    await monitor.showChange(() => true);
    return { time, unreadBy, ...result };
  }),
);
