import * as z from "zod";
import { freshness } from "./clusters";
import { inCluster, int64 } from "./fields";
import { lagFields } from "./groups-lag";
import { operation } from "./operation";

export const EXPLAINED_PARTITIONS = 20;

const { status, lag: unread, lagSeconds } = lagFields;

export const lag = {
  explain: operation({
    method: "GET",
    path: "/clusters/{cluster}/groups/{group}/explanation",
    summary: "Why a group is behind, in plain sentences, with its worst partitions and who reads them",
    role: "viewer",
    resource: "group",
    input: inCluster.extend({ group: z.string() }),
    output: z.object({
      ...freshness,
      status,
      lag: unread,
      lagSeconds,
      sentences: z.array(z.string()),
      partitionCount: z.number(),
      worstPartitions: z.array(
        z.object({
          topic: z.string(),
          partition: z.number(),
          committed: int64.nullable(),
          logEnd: int64.nullable(),
          lag: unread,
          lagSeconds,
          status,
          clientId: z.string().nullable(),
          host: z.string().nullable(),
        }),
      ),
    }),
  }),
};
