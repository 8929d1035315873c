import type { RequestOf } from "@/lib/wire/api";
import { ZERO_UUID } from "@/lib/wire/codec";
import { ErrorCode } from "@/lib/wire/errors";
import { Metadata } from "@/lib/wire/messages";
import type { Broker } from "../broker";
import type { TopicMetadata } from "../controller/metadata";
import { isInternal } from "../controller/topics";
import { type Call, defineHandler } from "./handler";
import { liveNodes } from "./nodes";
import { describePartition, whyMissing } from "./topic-description";

type Request = RequestOf<typeof Metadata>;

const FIRST_VERSION_WITH_LOOKUP_BY_ID = 12;

/** A topic that is created on the way is in the reply with its leader, where Kafka would have the client ask again. */
export const metadata = defineHandler(Metadata, (request, broker, call) => {
  const { rights, version } = call;
  const asked = version === 0 && request.topics?.length === 0 ? null : request.topics;
  const reply = (topics: ReturnType<typeof failure | typeof describe>[]) => ({
    brokers: liveNodes(broker, call),
    clusterId: broker.clusterId,
    controllerId: broker.configs.nodeId,
    topics,
    clusterAuthorizedOperations: rights.operationBits(request.includeClusterAuthorizedOperations, "Cluster"),
  });
  if (!asked) {
    const visible = [...broker.metadata.topic.values()].filter(({ name }) =>
      rights.may("Describe", "Topic", name),
    );
    return reply(visible.map((topic) => describe(topic, request, broker, call)));
  }

  const ids = new Set(asked.flatMap(({ topicId }) => (topicId === ZERO_UUID ? [] : topicId)));
  if (
    version < FIRST_VERSION_WITH_LOOKUP_BY_ID &&
    (ids.size > 0 || asked.some(({ name }) => name === null))
  ) {
    const topics = asked.map(({ name, topicId }) => failure(ErrorCode.InvalidRequest, name ?? "", topicId));
    return { brokers: [], topics };
  }
  if (ids.size > 0) return reply(Array.from(ids, (topicId) => byId(topicId, request, broker, call)));

  const names = [...new Set(asked.map(({ name }) => name ?? ""))];
  const mayCreate = (name: string) => rights.may("Create", "Cluster") || rights.may("Create", "Topic", name);
  const creates = request.allowAutoTopicCreation && broker.configs.flag("auto.create.topics.enable");
  const byName = (name: string, whyNotCreated?: number) => {
    const topic = broker.metadata.topicsByName.get(name);
    if (!rights.may("Describe", "Topic", name) || (!topic && creates && !mayCreate(name))) {
      return failure(ErrorCode.TopicAuthorizationFailed, name);
    }
    if (topic) return describe(topic, request, broker, call);
    const topicAuthorizedOperations = rights.operationBits(
      request.includeTopicAuthorizedOperations,
      "Topic",
      name,
    );
    return { ...failure(whyNotCreated ?? whyMissing(name), name), topicAuthorizedOperations };
  };
  const missing = names.filter((name) => {
    return (
      creates &&
      !broker.metadata.topicsByName.has(name) &&
      rights.may("Describe", "Topic", name) &&
      mayCreate(name)
    );
  });
  if (missing.length === 0) return reply(names.map((name) => byName(name)));
  return broker.topics
    .ensure(missing.map((name) => ({ name })))
    .then((failures) => reply(names.map((name) => byName(name, failures.get(name)?.code))));
});

function byId(topicId: string, request: Request, broker: Broker, call: Call) {
  const topic = broker.metadata.topic.get(topicId);
  if (!topic) return failure(ErrorCode.UnknownTopicId, null, topicId);
  if (!call.rights.may("Describe", "Topic", topic.name))
    return failure(ErrorCode.TopicAuthorizationFailed, null, topicId);
  return describe(topic, request, broker, call);
}

const failure = (errorCode: number, name: string | null, topicId = ZERO_UUID) => ({
  errorCode,
  name,
  topicId,
  isInternal: isInternal(name ?? ""),
  partitions: [],
});

const describe = (
  { id, name, partitions }: TopicMetadata,
  request: Request,
  broker: Broker,
  { rights }: Call,
) => ({
  errorCode: ErrorCode.None,
  name,
  topicId: id,
  isInternal: isInternal(name),
  partitions: partitions.map((partition, index) => describePartition(partition, index, broker)),
  topicAuthorizedOperations: rights.operationBits(request.includeTopicAuthorizedOperations, "Topic", name),
});
