import * as z from "zod";
import { freshness, rate, trend, trends } from "./clusters";
import { done, inCluster, int64 } from "./fields";
import { cause, lagFields } from "./groups-lag";
import { GROUP_TYPES, STATUSES } from "./groups-status";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";

const groupFields = {
  name: z.string(),
  type: z.enum(GROUP_TYPES),
  /** Kafka's own word, such as `Stable`, `Empty` or `PreparingRebalance`. */
  state: z.string(),
  memberCount: z.number(),
  /** A Kafka Streams application, on either group protocol. */
  isStreamsApplication: z.boolean(),
  /** Some partitions did not answer, and the sums leave them out. */
  incomplete: z.boolean(),
  ...lagFields,
  /** Of `lag`. */
  trend,
};

export const groupRow = z.object({ ...groupFields, topics: z.array(z.string()) });
export type GroupRow = z.infer<typeof groupRow>;

const member = z.object({
  memberId: z.string(),
  /** A static member's `group.instance.id`. */
  instanceId: z.string().nullable(),
  clientId: z.string(),
  host: z.string(),
  assignment: z.array(z.object({ topic: z.string(), partitions: z.array(z.number()) })),
  lag: int64.nullable(),
});
export type GroupMember = z.infer<typeof member>;

const groupTopic = z.object({
  topic: z.string(),
  /** `repartition` is a Streams application's own topic. */
  role: z.enum(["input", "repartition"]),
  partitionCount: z.number(),
  messagesInPerSecond: rate,
  ...lagFields,
});

const groupPartition = z.object({
  topic: z.string(),
  partition: z.number(),
  /** Null with no commit. For a share group, its start offset. */
  committed: int64.nullable(),
  logStart: int64.nullable(),
  logEnd: int64.nullable(),
  memberId: z.string().nullable(),
  ...lagFields,
});
export type GroupPartition = z.infer<typeof groupPartition>;

const streamsTopic = z.object({
  topic: z.string(),
  role: z.enum(["repartition", "changelog"]),
  partitionCount: z.number(),
  sizeBytes: int64.nullable(),
  messagesInPerSecond: rate,
});

const groupDetail = z.object({
  ...groupFields,
  ...freshness,
  /** The assignor, such as `range`; empty when there is none. */
  assignor: z.string(),
  coordinator: z.number(),
  /** The cluster refused to let Osprey read records, so every figure comes from offsets alone. */
  offsetsOnly: z.boolean(),
  causes: z.array(cause),
  members: z.array(member),
  topics: z.array(groupTopic),
  /** Every partition of the group's topics, by topic and number: the table and the heat map. */
  partitions: z.array(groupPartition),
  /** The repartition and changelog topics of a Streams application. */
  streamsTopics: z.array(streamsTopic),
});
export type GroupDetail = z.infer<typeof groupDetail>;

const inGroup = inCluster.extend({ group: z.string() });

export const groups = {
  list: operation({
    method: "GET",
    path: "/clusters/{cluster}/groups",
    summary: "Groups with their lag and status, the worst lag first",
    role: "viewer",
    resource: "cluster",
    scoped: true,
    input: inCluster.extend({
      ...listFields(
        ["name", "state", "status", "members", "lag", "lagSeconds", "consumed", "relevance"],
        "-lag",
      ),
      trends,
      status: z.enum(STATUSES).optional(),
    }),
    output: listOf(groupRow).extend({
      ...freshness,
      /** Of all groups, whatever the search. */
      statusCounts: z.partialRecord(z.enum(STATUSES), z.number()),
    }),
  }),
  get: operation({
    method: "GET",
    path: "/clusters/{cluster}/groups/{group}",
    summary: "A group's members, its lag by topic and partition, and why it is behind",
    role: "viewer",
    resource: "group",
    input: inGroup,
    output: groupDetail,
  }),
  delete: operation({
    method: "DELETE",
    path: "/clusters/{cluster}/groups/{group}",
    summary: "Delete a group that has no members, with its offsets",
    role: "operator",
    resource: "group",
    audit: { action: "group.delete" },
    input: inGroup,
    output: done,
  }),
};
