import * as z from "zod";
import { noInput, queryBoolean, timestamp } from "./fields";
import { operation } from "./operation";

/** Part of every answer that comes from a cluster's snapshot. */
export const freshness = {
  sampledAt: timestamp,
  /** The cluster has stopped answering, and these are the last figures known. */
  stale: z.boolean(),
};

/** The latest samples, oldest first, for a sparkline; null is a gap. */
export const trend = z.array(z.number().nullable());
export const trends = queryBoolean.default(true).describe("False leaves each trend empty, which is quicker");

/** A figure per second; null until there are two samples. */
export const rate = z.number().nullable();

/** Why a cluster cannot be sampled. */
export const clusterProblem = z.object({
  code: z.enum([
    "unknown-host",
    "refused",
    "timeout",
    "failed",
    "tls",
    "tls-expected",
    "sasl",
    "sasl-expected",
    "closed",
    "not-kafka",
  ]),
  /** What was tried, as `host:port`. */
  address: z.string(),
  /** One English sentence that says what to do. */
  detail: z.string(),
  since: timestamp,
});
export type ClusterProblem = z.infer<typeof clusterProblem>;

const cluster = z.object({
  name: z.string(),
  bootstrapServers: z.string(),
  /** Only the embedded cluster runs the demo. */
  embedded: z.boolean(),
  /** Osprey refuses every change to it. */
  readOnly: z.boolean(),
  state: z.enum(["connecting", "up", "down"]),
  problem: clusterProblem.nullable(),
  /** Null, like `sampledAt`, until the first sample. */
  clusterId: z.string().nullable(),
  sampledAt: timestamp.nullable(),
  sampleIntervalMs: z.number(),
});
export type ClusterSummary = z.infer<typeof cluster>;

export const clusters = {
  list: operation({
    method: "GET",
    path: "/clusters",
    summary: "The clusters, and whether each is answering",
    role: "viewer",
    scoped: true,
    resource: "osprey",
    input: noInput,
    output: z.object({ items: z.array(cluster), total: z.number() }),
  }),
};
