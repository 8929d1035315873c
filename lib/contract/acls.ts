import * as z from "zod";
import { ACL_OPERATIONS, ACL_PRESETS, ACL_RESOURCES, PRINCIPAL } from "./acls-rules";
import { inCluster } from "./fields";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";
import { dryRun } from "./topics-dry-run";

/** At 8 operations each, these stay below the 10,000 records that a controller takes in one change. */
const MAX_RULES = 1_000;

const name = z.string().min(1).max(1_000);
const principal = name.regex(PRINCIPAL, "write it as User:NAME");
const host = z.union([z.literal("*"), z.ipv4(), z.ipv6()], "use an IP address, or * for any");
const aclOperations = z.array(z.enum(ACL_OPERATIONS));

const resource = {
  resourceType: z.enum(ACL_RESOURCES),
  patternType: z.enum(["Literal", "Prefixed"]),
  /** A literal `*` is every name. The cluster's is `kafka-cluster`. */
  resourceName: z.string(),
};

/** The ACLs that differ only in their operation. */
const rule = z.object({
  principal: z.string(),
  host: z.string(),
  permission: z.enum(["Allow", "Deny"]),
  ...resource,
  operations: aclOperations,
});
export type AclRule = z.infer<typeof rule>;

const newRule = z.strictObject({
  principal,
  host: host.default("*"),
  permission: rule.shape.permission.default("Allow"),
  resourceType: resource.resourceType,
  patternType: resource.patternType.default("Literal"),
  resourceName: name,
  operations: aclOperations.min(1),
});

const right = z.object({
  ...resource,
  host: z.string(),
  /** With what wider patterns and `User:*` add, and what one operation implies. */
  allowed: aclOperations,
  denied: aclOperations,
});
export type AclRight = z.infer<typeof right>;

/** Only what was really added or removed. */
const changed = z.object({ rules: z.array(rule) });
const names = z.array(name).max(MAX_RULES / 4);
const common = { role: "admin", resource: "acl", output: changed } as const;

export const acls = {
  list: operation({
    method: "GET",
    path: "/clusters/{cluster}/acls",
    summary: "The cluster's ACLs, read live, with a row for each principal and resource",
    role: "viewer",
    resource: "acl",
    input: inCluster.extend(listFields(["principal", "resource"], "principal")),
    /** `enabled` is false on a cluster without an authorizer, where everyone may do everything. */
    output: listOf(rule).extend({ enabled: z.boolean() }),
  }),
  rights: operation({
    method: "GET",
    path: "/clusters/{cluster}/acls/rights",
    summary: "What the ACLs let a principal do, after wildcards, prefixes and denials",
    role: "viewer",
    resource: "acl",
    input: inCluster.extend({ principal }),
    output: listOf(right),
  }),
  create: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/acls",
    summary: "Add ACLs",
    audit: { action: "acl.create", record: ["rules"] },
    input: z.strictObject({ ...inCluster.shape, rules: z.array(newRule).min(1).max(MAX_RULES) }),
  }),
  grant: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/acls/grant",
    summary: "Add the ACLs that a producer, a consumer or a Kafka Streams application needs",
    audit: { action: "acl.grant", record: ["principal", "preset"], unless: "dryRun" },
    input: z.strictObject({
      ...inCluster.shape,
      principal,
      host: host.default("*"),
      preset: z.enum(ACL_PRESETS),
      topics: names.min(1).describe("What it writes or reads. A name that ends in * is a prefix"),
      group: name.optional().describe("A consumer's group.id, or a Streams application's application.id"),
      transactionalId: name.optional().describe("Of a transactional producer"),
      outputTopics: names.default([]).describe("What a Streams application writes"),
      dryRun,
    }),
  }),
  delete: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/acls/delete",
    summary: "Remove exactly these ACLs, given as the list shows them",
    audit: { action: "acl.delete", record: ["rules"] },
    input: z.strictObject({ ...inCluster.shape, rules: z.array(rule).min(1).max(MAX_RULES) }),
  }),
};
