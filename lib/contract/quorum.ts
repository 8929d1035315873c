import * as z from "zod";
import { inCluster, int64, timestamp } from "./fields";
import { operation } from "./operation";

const kraft = z.object({
  leader: z.number(),
  epoch: z.number(),
  highWatermark: int64,
  members: z.array(
    z.object({
      id: z.number(),
      role: z.enum(["leader", "voter", "observer"]),
      /** Null, like `lag`, for a member that has not fetched from this leader. */
      logEnd: int64.nullable(),
      /** Records behind the leader's log end. */
      lag: int64.nullable(),
      lastFetchAt: timestamp.nullable(),
    }),
  ),
});
export type KraftQuorum = z.infer<typeof kraft>;

const figure = z.number().nullable();

const ensembleMember = z.object({
  address: z.string(),
  /** `not-serving`: it is in no majority. `not-allowed`: it answers neither `srvr` nor `mntr`. */
  problem: z.enum(["unreachable", "not-serving", "not-allowed"]).nullable(),
  /** In ZooKeeper's word, such as `leader`, `follower` or `standalone`. */
  role: z.string().nullable(),
  version: z.string().nullable(),
  connections: figure,
  outstandingRequests: figure,
  meanLatencyMs: figure,
  maxLatencyMs: figure,
  nodes: figure,
  /** Only `mntr` tells these, and the second only on the leader. */
  watches: figure,
  syncedFollowers: figure,
});
export type EnsembleMember = z.infer<typeof ensembleMember>;

export const quorum = {
  get: operation({
    method: "GET",
    path: "/clusters/{cluster}/quorum",
    summary: "The KRaft quorum or the ZooKeeper ensemble, read live",
    role: "viewer",
    resource: "cluster",
    input: inCluster,
    output: z.object({
      /** Null in ZooKeeper mode. */
      kraft: kraft.nullable(),
      /** Null unless the cluster's definition names ZooKeeper's servers. */
      ensemble: z.array(ensembleMember).nullable(),
    }),
  }),
};
