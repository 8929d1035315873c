import * as z from "zod";
import { inCluster } from "./fields";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";
import { QUOTA_KEYS } from "./quotas-keys";

const name = z
  .string()
  .min(1)
  .max(1_000)
  .nullable()
  .optional()
  .describe("Null is the default, for each one that has no quota of its own");

const anyName = z.string().nullable().optional();

const quota = z.object({
  user: anyName,
  clientId: anyName,
  ip: anyName,
  /** Under Kafka's names. Each holds on every broker by itself. */
  limits: z.record(z.string(), z.number()),
});
export type Quota = z.infer<typeof quota>;

export const quotas = {
  list: operation({
    method: "GET",
    path: "/clusters/{cluster}/quotas",
    summary: "The quotas of users, client ids and addresses, read live",
    role: "viewer",
    resource: "quota",
    input: inCluster.extend(listFields(["name"], "name")),
    output: listOf(quota),
  }),
  update: operation({
    method: "PATCH",
    path: "/clusters/{cluster}/quotas",
    summary: "Set and remove limits of a user, a client id, both together, or an address",
    role: "operator",
    resource: "quota",
    audit: { action: "quota.update", record: ["user", "clientId", "ip", "set", "remove"] },
    input: z.strictObject({
      ...inCluster.shape,
      user: name,
      clientId: name,
      ip: name,
      set: z.partialRecord(z.enum(QUOTA_KEYS), z.number().positive()).default({}),
      remove: z.array(z.enum(QUOTA_KEYS)).default([]),
    }),
    output: quota,
  }),
};
