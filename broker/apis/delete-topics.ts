import { ZERO_UUID } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import { DeleteTopics } from "@/lib/wire/messages";
import { Refusal } from "../refusal";
import { repeated, uniqueBy } from "../system/maps";
import { defineHandler } from "./handler";

const FIRST_VERSION_WITH_DISABLED_ERROR = 3;

/** The topic is gone when this answers, with its offsets. Its files go in the background. */
export const deleteTopics = defineHandler(DeleteTopics, async (request, broker, { rights, version }) => {
  const { controller, metadata, topics, configs } = broker;
  const asked = [...request.topics, ...request.topicNames.map((name) => ({ name, topicId: ZERO_UUID }))];
  const keyOf = ({ name, topicId }: (typeof asked)[number]) => `${topicId}/${name}`;
  const namedTwice = repeated(asked.map(keyOf));
  const results = await controller.changeEach(uniqueBy(asked, keyOf), (item, draft) => {
    if (!configs.flag("delete.topic.enable")) {
      const isKnown = version >= FIRST_VERSION_WITH_DISABLED_ERROR;
      throw new Refusal(
        isKnown ? ErrorCode.TopicDeletionDisabled : ErrorCode.InvalidRequest,
        "delete.topic.enable is off",
      );
    }
    if ((item.name === null) === (item.topicId === ZERO_UUID) || namedTwice.has(keyOf(item))) {
      throw new Refusal(ErrorCode.InvalidRequest, "Give each topic once, by either its name or its id");
    }
    const name = item.name ?? metadata.topic.get(item.topicId)?.name;
    if (name === undefined) throw new Refusal(ErrorCode.UnknownTopicId);
    if (!rights.may("Describe", "Topic", name)) throw new Refusal(ErrorCode.TopicAuthorizationFailed);
    const topic = topics.named(name);
    rights.demand("Delete", "Topic", name);
    topics.delete(topic, draft);
    return { name, topicId: topic.id };
  });
  return { responses: results.map(({ item, ...result }) => ({ ...item, ...result })) };
});
