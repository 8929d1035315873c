import * as z from "zod";
import { freshness } from "./clusters";
import { inCluster, int64, timestamp } from "./fields";
import { LEAST_THROTTLE, MAX_MOVES } from "./limits";
import { operation } from "./operation";
import { listOf, pageFields } from "./paging";

const id = z.int32().min(0);

const goal = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("balance"), by: z.enum(["replicas", "size"]).default("replicas") }),
  z.strictObject({
    type: z.literal("drain"),
    broker: id,
    /** Where no other broker is free, keep one replica fewer, though never fewer than `min.insync.replicas`. */
    shrink: z.boolean().default(false),
  }),
  z.strictObject({ type: z.literal("replication-factor"), topic: z.string(), factor: id.min(1) }),
]);
export type Goal = z.infer<typeof goal>;

/** The preferred leader comes first. */
const replicas = z
  .array(id)
  .min(1)
  .refine((brokers) => new Set(brokers).size === brokers.length, "names a broker twice");

const move = z.object({ topic: z.string(), partition: id, from: replicas, to: replicas });
export type Move = z.infer<typeof move>;

const load = z.object({ replicas: z.number(), preferredLeaders: z.number(), sizeBytes: int64 });

const plan = z.object({
  /** `bytes` is what the move copies; null, here and in the sum, when the cluster does not tell a size. */
  moves: z.array(move.extend({ bytes: int64.nullable() })),
  bytes: int64.nullable(),
  /** The goal needs more moves than one run takes: plan again afterwards. */
  partial: z.boolean(),
  brokers: z.array(z.object({ id: z.number(), before: load, after: load, freeBytes: int64.nullable() })),
  /** The partitions that the goal needs to move but that cannot, by cause; `topics` names up to five. */
  stuck: z.array(
    z.object({
      cause: z.enum(["offline", "no-broker", "min-isr"]),
      partitions: z.number(),
      topics: z.array(z.string()),
    }),
  ),
});
export type Plan = z.infer<typeof plan>;

const ongoing = z.object({
  topic: z.string(),
  partition: z.number(),
  from: z.array(z.number()),
  to: z.array(z.number()),
  copiedBytes: int64.nullable(),
  bytes: int64.nullable(),
});
export type OngoingRow = z.infer<typeof ongoing>;

const progress = listOf(ongoing).extend({
  ...freshness,
  /** The controller did not answer, or does not let Osprey ask, so moves may be missing. */
  incomplete: z.boolean(),
  remainingBytes: int64,
  /** What Osprey started; null for moves that another tool did. */
  run: z
    .object({
      startedAt: timestamp,
      partitions: z.number(),
      bytes: int64,
      throttleBytesPerSecond: z.number().nullable(),
    })
    .nullable(),
  /** Brokers that were away when the run ended. Their throttle is removed when they return. */
  stillThrottled: z.array(z.number()),
});
export type Progress = z.infer<typeof progress>;

const path = "/clusters/{cluster}/reassignments";

export const reassignments = {
  list: operation({
    method: "GET",
    path,
    summary: "The replica moves under way, with their progress",
    role: "viewer",
    resource: "cluster",
    input: inCluster.extend(pageFields),
    output: progress,
  }),
  plan: operation({
    method: "POST",
    path: `${path}/plan`,
    summary: "The moves that balance the cluster, drain a broker or change a replication factor",
    role: "viewer",
    resource: "cluster",
    audit: false,
    input: z.strictObject({ ...inCluster.shape, goal }),
    output: plan,
  }),
  start: operation({
    method: "POST",
    path,
    summary: "Start moves under a throttle, which is removed when they end",
    role: "operator",
    resource: "cluster",
    audit: { action: "reassignment.start", record: ["moves", "throttleBytesPerSecond"] },
    input: z.strictObject({
      ...inCluster.shape,
      moves: z.array(move).min(1).max(MAX_MOVES),
      /** For each broker. Null is no throttle. */
      throttleBytesPerSecond: z.int().min(LEAST_THROTTLE).nullable(),
    }),
    output: z.object({ started: z.number() }),
  }),
  cancel: operation({
    method: "DELETE",
    path,
    summary: "Call off every move under way; finished ones stay",
    role: "operator",
    resource: "cluster",
    audit: { action: "reassignment.cancel" },
    input: inCluster,
    output: z.object({ cancelled: z.number() }),
  }),
};
