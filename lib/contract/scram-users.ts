import * as z from "zod";
import { done, inCluster } from "./fields";
import { MIN_PASSWORD_LENGTH } from "./limits";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";

const mechanism = z.enum(["SCRAM-SHA-256", "SCRAM-SHA-512"]);
export type ScramMechanismName = z.infer<typeof mechanism>;

const user = z.object({
  name: z.string(),
  credentials: z.array(z.object({ mechanism, iterations: z.number() })),
});
export type ScramUser = z.infer<typeof user>;

const inUser = inCluster.extend({ scramUser: z.string().min(1).max(1_000) });
const credential = {
  password: z.string().min(MIN_PASSWORD_LENGTH).max(1_000),
  iterations: z.int().min(4_096).max(16_384).default(8_192),
};
const mechanisms = z.array(mechanism).min(1);
const common = { role: "admin", resource: "scramUser", output: done } as const;

export const scramUsers = {
  list: operation({
    method: "GET",
    path: "/clusters/{cluster}/scram-users",
    summary: "The users who log in to Kafka by SCRAM, read live",
    role: "viewer",
    resource: "scramUser",
    input: inCluster.extend(listFields(["name"], "name")),
    output: listOf(user),
  }),
  create: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/scram-users",
    summary: "Add a SCRAM user to the cluster",
    audit: { action: "scram-user.create", record: ["mechanisms", "iterations"] },
    input: z.strictObject({
      ...inUser.shape,
      ...credential,
      mechanisms: mechanisms.default(mechanism.options),
    }),
  }),
  setPassword: operation({
    ...common,
    method: "PUT",
    path: "/clusters/{cluster}/scram-users/{scramUser}/password",
    summary: "Change a SCRAM user's password; the old one stops working with every mechanism",
    audit: { action: "scram-user.set-password", record: ["mechanisms", "iterations"] },
    input: z.strictObject({
      ...inUser.shape,
      ...credential,
      mechanisms: mechanisms.optional().describe("By default those that the user has. Any other is removed"),
    }),
  }),
  delete: operation({
    ...common,
    method: "DELETE",
    path: "/clusters/{cluster}/scram-users/{scramUser}",
    summary: "Delete a SCRAM user; its ACLs and quotas stay",
    audit: { action: "scram-user.delete" },
    input: inUser,
  }),
};
