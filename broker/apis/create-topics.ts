import { ErrorCode } from "@/lib/wire/errors";
import { CreateTopics } from "@/lib/wire/messages";
import { Refusal } from "../refusal";
import { repeated, uniqueBy } from "../system/maps";
import { topicEntriesOf } from "./config-entries";
import { defineHandler } from "./handler";

/** Each topic succeeds or fails alone. Once this answers, they take writes. */
export const createTopics = defineHandler(
  CreateTopics,
  async (request, { controller, topics, configs }, { rights }) => {
    const namedTwice = repeated(request.topics.map(({ name }) => name));
    const results = await controller.changeEach(
      uniqueBy(request.topics, ({ name }) => name),
      (topic, draft) => {
        if (namedTwice.has(topic.name))
          throw new Refusal(ErrorCode.InvalidRequest, "The topic is named twice");
        if (!rights.may("Create", "Cluster")) rights.demand("Create", "Topic", topic.name);
        return { created: topics.create(topic, draft) };
      },
      request.validateOnly,
    );
    const entriesFor = topicEntriesOf(configs);
    return {
      topics: results.map(({ item: { name }, created, ...outcome }) => {
        const reply = { name, ...outcome, topicId: created?.id, configs: [] };
        if (!created) return reply;
        if (!rights.may("DescribeConfigs", "Topic", name))
          return { ...reply, topicConfigErrorCode: ErrorCode.TopicAuthorizationFailed };
        const { partitions } = created;
        const shape = { numPartitions: partitions.length, replicationFactor: partitions[0]?.replicas.length };
        return { ...reply, ...shape, configs: entriesFor(created.configs) };
      }),
    };
  },
);
