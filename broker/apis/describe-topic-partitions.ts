import type { ResponseInput } from "@/lib/wire/api";
import { ZERO_UUID } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import { DescribeTopicPartitions } from "@/lib/wire/messages";
import { isInternal } from "../controller/topics";
import { defineHandler } from "./handler";
import { describePartition, whyMissing } from "./topic-description";

type TopicReply = ResponseInput<typeof DescribeTopicPartitions>["topics"][number];

/** Topics come in the order of their names, and the cursor tells where the next page begins. */
export const describeTopicPartitions = defineHandler(
  DescribeTopicPartitions,
  (request, broker, { rights }) => {
    const { metadata, configs } = broker;
    const { cursor } = request;
    const asked = request.topics.map(({ name }) => name);
    const failure = (errorCode: number, name: string) => ({
      errorCode,
      name,
      topicId: ZERO_UUID,
      partitions: [],
    });
    if (cursor && (cursor.partitionIndex < 0 || (asked.length > 0 && !asked.includes(cursor.topicName)))) {
      return { topics: asked.map((name) => failure(ErrorCode.InvalidRequest, name)) };
    }

    const names = [...new Set(asked.length > 0 ? asked : metadata.topicsByName.keys())]
      .filter((name) => name >= (cursor?.topicName ?? ""))
      .sort();
    const hidden = new Set(names.filter((name) => !rights.may("Describe", "Topic", name)));
    const denied =
      asked.length > 0 ? Array.from(hidden, (name) => failure(ErrorCode.TopicAuthorizationFailed, name)) : [];
    let room = Math.max(
      1,
      Math.min(request.responsePartitionLimit, configs.number("max.request.partition.size.limit")),
    );
    const topics: TopicReply[] = [];
    for (const name of names.filter((candidate) => !hidden.has(candidate))) {
      if (room === 0)
        return { topics: [...topics, ...denied], nextCursor: { topicName: name, partitionIndex: 0 } };
      const topic = metadata.topicsByName.get(name);
      const topicAuthorizedOperations = rights.operationBits(true, "Topic", name);
      if (!topic) {
        topics.push({
          ...failure(whyMissing(name), name),
          isInternal: isInternal(name),
          topicAuthorizedOperations,
        });
        continue;
      }
      const first = name === cursor?.topicName ? cursor.partitionIndex : 0;
      const partitions = topic.partitions.slice(first, first + room).map((partition, index) => ({
        ...describePartition(partition, first + index, broker),
        errorCode: ErrorCode.None,
      }));
      topics.push({
        errorCode: ErrorCode.None,
        name,
        topicId: topic.id,
        isInternal: isInternal(name),
        partitions,
        topicAuthorizedOperations,
      });
      if (first + room < topic.partitions.length) {
        return {
          topics: [...topics, ...denied],
          nextCursor: { topicName: name, partitionIndex: first + room },
        };
      }
      room -= partitions.length;
    }
    return { topics: [...topics, ...denied] };
  },
);
