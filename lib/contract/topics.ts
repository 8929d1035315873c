import * as z from "zod";
import { freshness, rate, trend, trends } from "./clusters";
import { done, inCluster, int64, queryBoolean, timestamp } from "./fields";
import { lagFields } from "./groups-lag";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";
import { configValues } from "./topics-configs";
import { dryRun } from "./topics-dry-run";
import { topicSettings } from "./topics-settings";

export const MAX_PARTITIONS = 10_000;

export const topicRow = z.object({
  name: z.string(),
  internal: z.boolean(),
  partitionCount: z.number(),
  replicationFactor: z.number(),
  offlinePartitions: z.number(),
  underReplicatedPartitions: z.number(),
  /** Log end minus log start, over all partitions; null when one of them did not answer. */
  messages: int64.nullable(),
  /** The topic is compacted, so it holds fewer records than its offsets span: show "at most". */
  messagesIsUpperBound: z.boolean(),
  /** Of the leaders' logs; null unless all of them are known. */
  sizeBytes: int64.nullable(),
  messagesInPerSecond: rate,
  /** An estimate, from the growth of the logs. */
  bytesInPerSecond: rate,
  consumedPerSecond: rate,
  groupCount: z.number(),
  /** Of all its groups together; null when none has committed, or part of it is unknown. */
  lag: int64.nullable(),
  cleanupPolicy: z.string().nullable(),
  /** -1 is for ever. */
  retentionMs: int64.nullable(),
  /** Of `messagesInPerSecond`. */
  trend,
});
export type TopicRow = z.infer<typeof topicRow>;

const partition = z.object({
  partition: z.number(),
  /** Null while the partition is offline. */
  leader: z.number().nullable(),
  replicas: z.array(z.number()),
  isr: z.array(z.number()),
  logStart: int64.nullable(),
  logEnd: int64.nullable(),
  messages: int64.nullable(),
  sizeBytes: int64.nullable(),
  messagesInPerSecond: rate,
});
export type TopicPartition = z.infer<typeof partition>;

const topicDetail = topicRow.extend({
  ...freshness,
  /** Null on brokers too old to have topic ids. */
  topicId: z.string().nullable(),
  /** The Kafka Streams application that this repartition or changelog topic belongs to. */
  streamsApplication: z.string().nullable(),
  partitions: z.array(partition),
  /** Each group's figures on this topic alone, the worst lag first. */
  consumers: z.array(
    z.object({ group: z.string(), state: z.string(), memberCount: z.number(), ...lagFields }),
  ),
});
export type TopicDetail = z.infer<typeof topicDetail>;

const recordCut = z.object({
  /** The moment that `datetime` or `duration` came to. */
  time: timestamp.nullable(),
  /** Counted in offsets, so at most this many in a compacted or transactional log. */
  records: int64,
  /** The groups that have not read all of them, as of the last sample. */
  unreadBy: z.array(z.string()),
  partitions: z.array(z.object({ partition: z.number(), logStart: int64, newStart: int64, records: int64 })),
});
export type RecordCut = z.infer<typeof recordCut>;

export const topicName = z
  .string()
  .regex(/^[\w.-]{1,249}$/, "use 1 to 249 letters, digits, dots, underscores and hyphens")
  .refine((name) => name !== "." && name !== "..", "cannot be . or ..");

const inTopic = inCluster.extend({ topic: z.string() });
const partitionCount = z.int().min(1).max(MAX_PARTITIONS);

export const topics = {
  list: operation({
    method: "GET",
    path: "/clusters/{cluster}/topics",
    summary: "Topics with their size, throughput and lag",
    role: "viewer",
    resource: "cluster",
    scoped: true,
    input: inCluster.extend({
      ...listFields(
        ["name", "partitions", "messages", "size", "messagesIn", "groups", "lag", "relevance"],
        "name",
      ),
      trends,
      /** Include internal topics, whose names start with two underscores. */
      internal: queryBoolean.default(false),
    }),
    output: listOf(topicRow).extend({ ...freshness, hiddenInternal: z.number() }),
  }),
  get: operation({
    method: "GET",
    path: "/clusters/{cluster}/topics/{topic}",
    summary: "A topic's partitions and consumers",
    role: "viewer",
    resource: "topic",
    input: inTopic,
    output: topicDetail,
  }),
  create: operation({
    method: "POST",
    path: "/clusters/{cluster}/topics",
    summary: "Create a topic, or clone the settings of another",
    role: "operator",
    resource: "topic",
    audit: { action: "topic.create", record: ["like", "partitions", "replicationFactor", "configs"] },
    // Strict, so that a misspelt field cannot quietly leave a default in its place.
    input: z.strictObject({
      ...inCluster.shape,
      topic: topicName,
      like: z
        .string()
        .optional()
        .describe("A topic whose partitions, replication and settings fill in what is left out"),
      /** The broker's default when absent, as is `replicationFactor`. */
      partitions: partitionCount.optional(),
      replicationFactor: z.int().min(1).max(32_767).optional(),
      configs: configValues.default({}),
    }),
    output: done,
  }),
  addPartitions: operation({
    method: "POST",
    path: "/clusters/{cluster}/topics/{topic}/partitions",
    summary: "Grow a topic to a new total of partitions; keys will map to other partitions",
    role: "operator",
    resource: "topic",
    audit: { action: "topic.add-partitions", record: ["total"] },
    input: inTopic.extend({ total: partitionCount }),
    output: done,
  }),
  empty: operation({
    method: "POST",
    path: "/clusters/{cluster}/topics/{topic}/empty",
    summary: "Delete every record, and keep the topic and its settings",
    role: "operator",
    resource: "topic",
    audit: { action: "topic.empty" },
    input: inTopic,
    output: z.object({ deletedRecords: int64 }),
  }),
  deleteRecords: operation({
    method: "POST",
    path: "/clusters/{cluster}/topics/{topic}/delete-records",
    summary: "Delete the records before an offset or a time, for good",
    role: "operator",
    resource: "topic",
    audit: { action: "topic.delete-records", record: ["value", "partitions"], unless: "dryRun" },
    input: z.strictObject({
      ...inTopic.shape,
      before: z.enum(["offset", "datetime", "duration"]),
      value: z
        .string()
        .max(100)
        .describe("As for a reset: 1000, 2027-01-31T09:00:00+01:00 (UTC without a zone), or 7d"),
      partitions: z.array(z.int().min(0)).min(1).optional().describe("All by default"),
      dryRun,
    }),
    output: recordCut,
  }),
  delete: operation({
    method: "DELETE",
    path: "/clusters/{cluster}/topics/{topic}",
    summary: "Delete a topic and its records",
    role: "operator",
    resource: "topic",
    audit: { action: "topic.delete" },
    input: inTopic,
    output: done,
  }),
  ...topicSettings,
};
