import * as z from "zod";
import { RULE_TYPES, type RuleType, SEVERITIES } from "./alert-types";
import { done, noInput, timestamp } from "./fields";
import { STATUSES } from "./groups-status";
import { operation } from "./operation";
import { listOf } from "./paging";

const WEEK_SECONDS = 7 * 86_400;

/** Names separated by commas. `*` stands for any text, and a leading `!` leaves names out: `orders-*, !*-test`. */
export const patterns = z.string().regex(/\S/, "must not be empty").max(2000).default("*");

export const ruleType = z.enum(Object.keys(RULE_TYPES) as RuleType[]);

const condition = z
  .object({
    type: ruleType,
    clusters: patterns,
    /** Of the groups, topics or broker ids that the type watches. */
    names: patterns,
    threshold: z.number().min(0).nullable().default(null),
    statuses: z.array(z.enum(STATUSES)).max(STATUSES.length).default([]),
    /** How long the condition must hold before the alert fires. */
    durationSeconds: z.number().min(0).max(WEEK_SECONDS).default(60),
  })
  .superRefine(({ type, threshold, statuses }, context) => {
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: "custom", path: [field], message });
    const { unit } = RULE_TYPES[type];
    if (unit && threshold === null) refuse("threshold", `is needed, in ${unit}`);
    if (unit === "percent" && (threshold ?? 0) >= 100) refuse("threshold", "must be below 100");
    if (type === "status" && statuses.length === 0) refuse("statuses", "needs at least one status");
  });
export type Condition = z.infer<typeof condition>;

export const ruleDefinition = condition.safeExtend({
  name: z.string().trim().min(1).max(100),
  severity: z.enum(SEVERITIES).default("warning"),
  /** Null notifies once. */
  repeatSeconds: z
    .number()
    .min(60)
    .max(WEEK_SECONDS)
    .nullable()
    .default(4 * 3600),
  /** Channel ids; null is every channel, also those added later. */
  channels: z.array(z.string()).max(100).nullable().default(null),
  enabled: z.boolean().default(true),
});
export type RuleDefinition = z.infer<typeof ruleDefinition>;

const rule = ruleDefinition.safeExtend({ id: z.string() });
export type Rule = z.infer<typeof rule>;

const FIELDS = Object.keys(ruleDefinition.shape) as (keyof RuleDefinition)[];

const preview = z.object({
  from: timestamp,
  to: timestamp,
  /** How many names match the patterns now, and how many of them were looked at, the worst first. */
  matching: z.number(),
  examined: z.number(),
  /** The latest 100, out of `total`. `resolvedAt` is null for one that would be firing now. */
  items: z.array(
    z.object({ cluster: z.string(), name: z.string(), firedAt: timestamp, resolvedAt: timestamp.nullable() }),
  ),
  total: z.number(),
});
export type Preview = z.infer<typeof preview>;

export const alertRules = {
  list: operation({
    method: "GET",
    path: "/alert-rules",
    summary: "The alert rules, oldest first",
    role: "viewer",
    scoped: true,
    resource: "rule",
    input: noInput,
    output: listOf(rule.safeExtend({ firing: z.number(), hasChannel: z.boolean() })),
  }),
  create: operation({
    method: "POST",
    path: "/alert-rules",
    summary: "Add a rule",
    role: "operator",
    resource: "rule",
    audit: { action: "rule.create", record: FIELDS },
    input: ruleDefinition,
    output: rule,
  }),
  update: operation({
    method: "PUT",
    path: "/alert-rules/{rule}",
    summary: "Replace a rule",
    role: "operator",
    resource: "rule",
    audit: { action: "rule.update", record: FIELDS },
    input: ruleDefinition.safeExtend({ rule: z.string() }),
    output: rule,
  }),
  delete: operation({
    method: "DELETE",
    path: "/alert-rules/{rule}",
    summary: "Delete a rule, which resolves its alerts",
    role: "operator",
    resource: "rule",
    audit: { action: "rule.delete" },
    input: z.object({ rule: z.string() }),
    output: done,
  }),
  preview: operation({
    method: "POST",
    path: "/alert-rules/preview",
    summary: "What a rule would have fired in the last 24 hours",
    role: "viewer",
    resource: "rule",
    audit: false,
    input: condition,
    output: preview,
  }),
};
