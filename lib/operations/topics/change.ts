import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { isCloned } from "@/lib/contract/topics-configs";
import type { KafkaClient } from "@/lib/kafka/client";
import { createTopic, deleteTopic, describeTopic, growTopic, type NewTopic } from "@/lib/kafka/topics";
import type { Monitor } from "@/lib/monitor/monitor";
import type { Snapshot } from "@/lib/monitor/snapshot";
import { requireAccess } from "../access";
import { operations } from "../implement";
import { readTopicEntries } from "./config-entries";
import { resolveValues } from "./config-values";
import { withTopic } from "./live";

/** Growing or deleting one of Kafka's own topics would wreck its groups or transactions. */
async function describeOwnTopic(client: KafkaClient, topic: string) {
  const described = await describeTopic(client, topic);
  if (described.isInternal) throw refusal("TOPIC_INTERNAL", { topic });
  return described;
}

const isServing = (name: string, partitions: number) => (snapshot: Snapshot) => {
  const topic = snapshot.topics.get(name);
  return topic !== undefined && topic.partitionCount >= partitions && topic.messages !== null;
};

async function settingsOf({ client }: Monitor, topic: string): Promise<Omit<NewTopic, "name">> {
  const [{ partitions }, entries] = await Promise.all([
    describeTopic(client, topic),
    readTopicEntries(client, topic),
  ]);
  const overrides = entries.filter(isCloned).map(({ name, value }) => [name, value]);
  return {
    partitions: partitions.length,
    // A partition that is being moved has more replicas for a while.
    replicationFactor: partitions.reduce(
      (least, { replicaNodes }) => Math.min(least, replicaNodes.length),
      Infinity,
    ),
    configs: Object.fromEntries(overrides),
  };
}

export const create = operations.topics.create.handler(async ({ input, context }) => {
  const { cluster, topic: name, like: topic } = input;
  if (topic !== undefined) requireAccess(context, { cluster, topic });
  const original =
    topic === undefined
      ? {}
      : await withTopic(context, { cluster, topic }, (monitor) => settingsOf(monitor, topic));
  const wanted = {
    partitions: input.partitions ?? original.partitions,
    replicationFactor: input.replicationFactor ?? original.replicationFactor,
    configs: { ...original.configs, ...resolveValues(input.configs) },
  };
  context.noteInAudit({ after: wanted });
  return withTopic(context, input, async (monitor) => {
    await createTopic(monitor.client, { name, ...wanted });
    await monitor.showChange(isServing(name, wanted.partitions ?? 1), name);
    return DONE;
  });
});

export const addPartitions = operations.topics.addPartitions.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const { topic, total } = input;
    const partitions = (await describeOwnTopic(monitor.client, topic)).partitions.length;
    if (total <= partitions) throw refusal("PARTITIONS_NOT_MORE", { topic, partitions });
    context.noteInAudit({ before: partitions, after: total });
    await growTopic(monitor.client, topic, total);
    await monitor.showChange(isServing(topic, total));
    return DONE;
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
