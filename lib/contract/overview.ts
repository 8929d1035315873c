import * as z from "zod";
import { clusterProblem, freshness, rate } from "./clusters";
import { inCluster, int64 } from "./fields";
import { groupRow } from "./groups";
import { coded, reason } from "./groups-lag";
import { STATUSES } from "./groups-status";
import { operation } from "./operation";
import { topicRow } from "./topics";

const severity = z.enum(["critical", "warning"]);
/** `topic` is the one with the most such partitions, out of `topics`. */
const partitionTrouble = { severity, partitions: z.number(), topics: z.number(), topic: z.string() };

/** One sentence and a link each. */
const attention = z.discriminatedUnion("code", [
  coded("cluster-unreachable", { severity, problem: clusterProblem }),
  coded("broker-down", { severity, broker: z.number() }),
  coded("broker-unreachable", { severity, broker: z.number(), address: z.string() }),
  coded("offline-partitions", partitionTrouble),
  coded("under-min-isr", partitionTrouble),
  coded("under-replicated", partitionTrouble),
  coded("log-dir-offline", { severity, broker: z.number(), path: z.string() }),
  /** `used` is from 0 to 1. */
  coded("disk-filling", { severity, broker: z.number(), used: z.number(), freeBytes: int64 }),
  coded("group", { severity, group: z.string(), status: z.enum(STATUSES), reason, lag: int64.nullable() }),
]);
export type Attention = z.infer<typeof attention>;

const summary = z.object({
  ...freshness,
  bootstrapServers: z.string(),
  /** The worst 12, worst first, out of `attentionTotal`. */
  attention: z.array(attention),
  attentionTotal: z.number(),
  /** Internal topics are in none of these figures but `sizeBytes`. */
  counts: z.object({
    brokers: z.number(),
    brokersUp: z.number(),
    topics: z.number(),
    partitions: z.number(),
    groups: z.number(),
  }),
  messagesInPerSecond: rate,
  /** An estimate, from the growth of the logs. */
  bytesInPerSecond: rate,
  consumedPerSecond: rate,
  lag: int64,
  /** Of every replica. */
  sizeBytes: int64.nullable(),
  /** Five of each at most. */
  busiestTopics: z.array(topicRow),
  laggingGroups: z.array(groupRow),
});
export type Overview = z.infer<typeof summary>;

export const overview = {
  get: operation({
    method: "GET",
    path: "/clusters/{cluster}/overview",
    summary: "What needs attention, the cluster's totals, its busiest topics and its most lagging groups",
    role: "viewer",
    scoped: true,
    resource: "cluster",
    input: inCluster,
    output: summary,
  }),
};
