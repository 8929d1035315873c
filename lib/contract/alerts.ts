import * as z from "zod";
import { patterns, ruleType } from "./alert-rules";
import { SEVERITIES } from "./alert-types";
import { done, noInput, timestamp } from "./fields";
import { reason } from "./groups-lag";
import { operation } from "./operation";
import { listOf, pageFields } from "./paging";

const alert = z.object({
  id: z.string(),
  ruleId: z.string(),
  ruleName: z.string(),
  type: ruleType,
  severity: z.enum(SEVERITIES),
  cluster: z.string(),
  /** The group, topic or broker id; empty for the cluster and for the partition types, which sum their topics. */
  name: z.string(),
  /** The figure that the rule compared, in its threshold's unit; for the partition types, their number. */
  value: z.number(),
  /** The group's status, for the types that watch groups. */
  reason: reason.nullable(),
  /** All of that as an English sentence, as notifications carry it. */
  text: z.string(),
  /** The page with its chart at that time. */
  path: z.string(),
  /** When the condition began; the alert fired after the rule's duration. */
  since: timestamp,
  firedAt: timestamp,
  resolvedAt: timestamp.nullable(),
  /** `gone`: the group, topic or broker no longer exists. `rule-changed`: its rule no longer covers it. */
  ending: z.enum(["recovered", "gone", "rule-changed"]).nullable(),
});
export type Alert = z.infer<typeof alert>;

export const alerts = {
  list: operation({
    method: "GET",
    path: "/alerts",
    summary: "Alerts that are firing or have resolved, newest first",
    role: "viewer",
    scoped: true,
    resource: "osprey",
    input: z.object({ state: z.enum(["firing", "resolved"]).default("firing"), ...pageFields }),
    output: listOf(alert.extend({ silenced: z.boolean() })),
  }),
  summary: operation({
    method: "GET",
    path: "/alerts/summary",
    summary: "How many alerts are firing, and how many enabled rules would tell nobody",
    role: "viewer",
    scoped: true,
    resource: "osprey",
    input: noInput,
    output: z.object({ firing: z.number(), rulesWithoutChannel: z.number() }),
  }),
};

const silenceScope = z.object({
  /** Null is every rule. */
  ruleId: z.string().nullable().default(null),
  clusters: patterns,
  names: patterns,
  comment: z.string().max(500).default(""),
});

const silence = silenceScope.extend({ id: z.string(), endsAt: timestamp, createdBy: z.string() });
export type Silence = z.infer<typeof silence>;

export const silences = {
  list: operation({
    method: "GET",
    path: "/silences",
    summary: "The silences in force",
    role: "viewer",
    scoped: true,
    resource: "silence",
    input: noInput,
    output: listOf(silence),
  }),
  create: operation({
    method: "POST",
    path: "/silences",
    summary: "Hold back the notifications of matching alerts for a while",
    role: "operator",
    scoped: true,
    resource: "silence",
    audit: {
      action: "silence.create",
      record: ["ruleId", "clusters", "names", "durationSeconds", "comment"],
    },
    input: silenceScope.extend({
      durationSeconds: z
        .number()
        .min(1)
        .max(365 * 86_400),
    }),
    output: silence,
  }),
  delete: operation({
    method: "DELETE",
    path: "/silences/{silence}",
    summary: "End a silence now",
    role: "operator",
    scoped: true,
    resource: "silence",
    audit: { action: "silence.delete" },
    input: z.object({ silence: z.string() }),
    output: done,
  }),
};
