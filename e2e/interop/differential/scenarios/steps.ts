// Requests that many scenarios need. A topic carries its name and its id under every field name that an API uses.
import { ConfigResourceType, OffsetTimestamp } from "@/lib/wire/enums";
import {
  CreateTopics,
  Fetch,
  IncrementalAlterConfigs,
  InitProducerId,
  ListOffsets,
  Metadata,
  OffsetCommit,
  OffsetFetch,
  Produce,
} from "@/lib/wire/messages";
import { buildBatch } from "@/lib/wire/records";
import { STARTED_MS } from "../harness/mask";

export const T0 = STARTED_MS - 3_600_000;
export const UNKNOWN_ID = "dW5rbm93bi10b3BpYy1pZA";

export const named = (name, topicId = UNKNOWN_ID) => ({ name, topic: name, topicId });
export const pairs = (configs) => Object.entries(configs).map(([name, value]) => ({ name, value }));

export const topicSpec = (name, fields = {}) => ({
  name,
  numPartitions: 1,
  replicationFactor: 1,
  assignments: [],
  configs: [],
  ...fields,
});

export async function createTopic(session, suffix, numPartitions = 1, configs = {}) {
  const name = session.name(suffix);
  const topics = [topicSpec(name, { numPartitions, configs: pairs(configs) })];
  const view = ({ topics: [{ errorCode, topicId }] }) => ({ errorCode, topicId });
  const created = await session.send(CreateTopics, { topics }, { version: 7, view });
  if (created.topics[0].errorCode !== 0) throw new Error(created.topics[0].errorMessage);
  return named(name, created.topics[0].topicId);
}

export const describeTopics = (session, names, fields = {}) =>
  session.send(Metadata, {
    topics: names.map((name) => ({ name })),
    allowAutoTopicCreation: false,
    ...fields,
  });

export const record = (key, value, secondsAfterT0 = 0) => ({
  timestamp: T0 + 1_000 * secondsAfterT0,
  key: key === null ? null : Buffer.from(key),
  value: value === null ? null : Buffer.from(value),
});

export const batch = (values, options = {}) =>
  buildBatch(
    values.map((value) => record(value.slice(0, 8), value)),
    options,
  );

export const produceRequest = (topic, records, { partition = 0, ...fields } = {}) => ({
  acks: -1,
  timeoutMs: 30_000,
  topicData: [{ ...topic, partitionData: [{ index: partition, records }] }],
  ...fields,
});

export const produce = (session, topic, records, fields = {}) =>
  session.send(Produce, produceRequest(topic, records, fields));

export const position = (fetchOffset, fields = {}) => ({
  partition: 0,
  fetchOffset: BigInt(fetchOffset),
  partitionMaxBytes: 1_000_000,
  ...fields,
});

export const fetchRequest = (topic, partitions, fields = {}) => ({
  maxWaitMs: 0,
  minBytes: 0,
  topics: [{ ...topic, partitions }],
  ...fields,
});

export const fetchFrom = (session, topic, offset = 0, fields = {}) =>
  session.send(Fetch, fetchRequest(topic, [position(offset)], fields));

export const offsetRequest = (topic, timestamp, { isolationLevel = 0, ...fields } = {}) => ({
  replicaId: -1,
  isolationLevel,
  timeoutMs: 30_000,
  topics: [{ ...topic, partitions: [{ partitionIndex: 0, timestamp: BigInt(timestamp), ...fields }] }],
});

export const listOffset = (session, topic, timestamp = OffsetTimestamp.Latest, fields = {}) =>
  session.send(ListOffsets, offsetRequest(topic, timestamp, fields));

export const initProducer = (session, transactionalId = null, fields = {}) =>
  session.send(InitProducerId, { transactionalId, transactionTimeoutMs: 600_000, ...fields });

export const offsetsOf = (topic, committedOffset, fields = {}) => [
  { ...topic, partitions: [{ partitionIndex: 0, committedOffset: BigInt(committedOffset), ...fields }] },
];

export const commit = (session, groupId, topic, offset, fields = {}) =>
  session.send(OffsetCommit, { groupId, memberId: "", topics: offsetsOf(topic, offset), ...fields });

/** Fills the fields of both the single-group and the batched layout. Null asks for every topic. */
export function committed(session, groupId, topic, { requireStable = false, ...member } = {}) {
  const topics = topic && [{ ...topic, partitionIndexes: [0, 1] }];
  return session.send(OffsetFetch, {
    groupId,
    topics,
    groups: [{ groupId, topics, ...member }],
    requireStable,
  });
}

export const topicResource = ({ name }) => ({ resourceType: ConfigResourceType.Topic, resourceName: name });

/** Each change is `[operation, key, value]`. */
export function alter(session, resource, changes, validateOnly = false) {
  const configs = changes.map(([configOperation, name, value = null]) => ({ configOperation, name, value }));
  return session.send(IncrementalAlterConfigs, { resources: [{ ...resource, configs }], validateOnly });
}
