import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import type { KafkaClient } from "@/lib/kafka/client";
import { hasCode } from "@/lib/kafka/errors";
import { listOffsets } from "@/lib/kafka/offsets";
import { routesOf } from "@/lib/kafka/routes";
import { createTopic, deleteTopic, describeTopic, emptyTopic, growTopic } from "@/lib/kafka/topics";
import type { Snapshot } from "@/lib/monitor/snapshot";
import { OffsetTimestamp } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { operations } from "../implement";
import { resolveValues } from "./config-values";
import { withTopic } from "./live";

/** Emptying, growing or deleting one of Kafka's own topics would wreck its groups or transactions. */
async function describeOwnTopic(client: KafkaClient, topic: string) {
  const described = await describeTopic(client, topic);
  if (described.isInternal) throw refusal("TOPIC_INTERNAL", { topic });
  return described;
}

const isServing = (name: string, partitions: number) => (snapshot: Snapshot) => {
  const topic = snapshot.topics.get(name);
  return topic !== undefined && topic.partitionCount >= partitions && topic.messages !== null;
};

export const create = operations.topics.create.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const { topic: name, partitions, replicationFactor } = input;
    await createTopic(monitor.client, {
      name,
      partitions,
      replicationFactor,
      configs: resolveValues(input.configs),
    });
    await monitor.showChange(isServing(name, partitions ?? 1), name);
    return DONE;
  }),
);

export const addPartitions = operations.topics.addPartitions.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const { topic, total } = input;
    const partitions = (await describeOwnTopic(monitor.client, topic)).partitions.length;
    if (total <= partitions) throw refusal("PARTITIONS_NOT_MORE", { topic, partitions });
    context.noteInAudit({ before: partitions });
    await growTopic(monitor.client, topic, total);
    await monitor.showChange(isServing(topic, total));
    return DONE;
  }),
);

export const empty = operations.topics.empty.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const described = await describeOwnTopic(monitor.client, input.topic);
    const oldStarts = new Map<number, bigint>();
    await listOffsets(
      monitor.client,
      routesOf([described]),
      OffsetTimestamp.Earliest,
      (_, partition, offset) => {
        oldStarts.set(partition, offset);
      },
    );
    const starts = await emptyTopic(monitor.client, described).catch((error) => {
      throw hasCode(error, ErrorCode.PolicyViolation)
        ? refusal("TOPIC_COMPACTED", { topic: input.topic })
        : error;
    });
    let deleted = 0n;
    for (const [partition, start] of starts) deleted += start - (oldStarts.get(partition) ?? start);
    const result = { deletedRecords: String(deleted) };
    context.noteInAudit(result);
    await monitor.showChange(() => true);
    return result;
  }),
);

export const remove = operations.topics.delete.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const { topicId, partitions } = await describeOwnTopic(monitor.client, input.topic);
    context.noteInAudit({ topicId, partitions: partitions.length });
    await deleteTopic(monitor.client, input.topic);
    // A client that is still running may make it again at once, with a new id.
    await monitor.showChange(({ topics }) => {
      const id = topics.get(input.topic)?.id;
      return id === undefined || (id !== null && id !== topicId);
    });
    return DONE;
  }),
);
