import * as z from "zod";
import { freshness } from "./clusters";
import { inCluster, queryBoolean } from "./fields";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";

/** Numbers of partitions; docs/operations.md defines each. */
const troubles = z.object({
  offline: z.number(),
  underMinIsr: z.number(),
  underReplicated: z.number(),
  notPreferred: z.number(),
  sharedRack: z.number(),
});
export type Troubles = z.infer<typeof troubles>;

/** The broker that has the most, and by what fraction of the mean it exceeds the mean. */
const skew = z.object({ broker: z.number(), aboveMean: z.number() }).nullable();

const summary = z.object({
  ...freshness,
  partitions: z.number(),
  troubles,
  /** The brokers that are down or do not answer. */
  missingBrokers: z.array(z.number()),
  /** Null with fewer than two brokers up, or with nothing to compare. */
  leaderSkew: skew,
  diskSkew: skew,
  /** Empty where no broker has a rack. */
  racks: z.array(z.object({ rack: z.string().nullable(), brokers: z.array(z.number()) })),
});
export type Health = z.infer<typeof summary>;

/** Worst first. */
export const REPLICA_STATES = ["offline", "out-of-sync", "copying", "leader", "follower"] as const;
export type ReplicaState = (typeof REPLICA_STATES)[number];

const mapRow = z.object({
  topic: z.string(),
  troubles,
  /** One for each broker that holds any of the topic. */
  cells: z.array(
    z.object({
      broker: z.number(),
      /** The worst 24, out of `total`. */
      replicas: z.array(z.object({ partition: z.number(), state: z.enum(REPLICA_STATES) })),
      total: z.number(),
    }),
  ),
});
export type MapRow = z.infer<typeof mapRow>;

export const health = {
  get: operation({
    method: "GET",
    path: "/clusters/{cluster}/health",
    summary: "Troubled partitions, missing brokers, leader and disk skew, and racks",
    role: "viewer",
    resource: "cluster",
    input: inCluster,
    output: summary,
  }),
  map: operation({
    method: "GET",
    path: "/clusters/{cluster}/partition-map",
    summary: "Each topic's replicas by broker, the most troubled topic first",
    role: "viewer",
    resource: "cluster",
    input: inCluster.extend({
      ...listFields(["name", "trouble"], "-trouble"),
      onlyTroubled: queryBoolean.default(false),
    }),
    output: listOf(mapRow).extend({ ...freshness, brokers: z.array(z.number()) }),
  }),
  electLeaders: operation({
    method: "POST",
    path: "/clusters/{cluster}/elections",
    summary: "Hand every partition back to its preferred leader, where that is in sync",
    role: "operator",
    resource: "cluster",
    audit: { action: "cluster.elect-leaders" },
    input: inCluster,
    /** `waiting` partitions keep their leader, since the preferred one is down or out of sync. */
    output: z.object({ elected: z.number(), waiting: z.number() }),
  }),
};
