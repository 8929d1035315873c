import { SERIES_KINDS, type SeriesKind } from "./series";

export type RuleKind = SeriesKind | "connector" | "connect";

/** Connect has no history, so a rule on it has no preview. */
export const hasHistory = (kind: RuleKind): kind is SeriesKind => SERIES_KINDS.some((one) => one === kind);

/** A cluster and its Connect have no name but the cluster's, which the `clusters` patterns cover. */
export const hasNames = (kind: RuleKind) => kind !== "cluster" && kind !== "connect";

/** What each type of rule watches, and the unit of its threshold if it has one. */
export const RULE_TYPES = {
  /** The lag is above the threshold. */
  lag: { kind: "group", unit: "records" },
  /** The first unread record has waited longer than the threshold. */
  "time-lag": { kind: "group", unit: "seconds" },
  /** The status is one of the rule's `statuses`. */
  status: { kind: "group", unit: null },
  /** Retention has deleted unread records, or will within the threshold. */
  "data-loss": { kind: "group", unit: "seconds" },
  "broker-down": { kind: "broker", unit: null },
  "cluster-unreachable": { kind: "cluster", unit: null },
  "offline-partitions": { kind: "topic", unit: null },
  "under-replicated": { kind: "topic", unit: null },
  /** No record arrives for the rule's duration. */
  "silent-topic": { kind: "topic", unit: null },
  /** The broker's fullest volume is fuller than the threshold. */
  "disk-use": { kind: "broker", unit: "percent" },
  /** The connector or one of its tasks has failed. */
  "connector-failed": { kind: "connector", unit: null },
  "connect-unreachable": { kind: "connect", unit: null },
} as const satisfies Record<string, { kind: RuleKind; unit: "records" | "seconds" | "percent" | null }>;
export type RuleType = keyof typeof RULE_TYPES;

export const SEVERITIES = ["critical", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A `heartbeat` gets no alerts: it is called every minute while Osprey watches, so its silence is the alarm. */
export const CHANNEL_TYPES = [
  "email",
  "webhook",
  "slack",
  "dingtalk",
  "wecom",
  "feishu",
  "pagerduty",
  "heartbeat",
] as const;
export type ChannelType = (typeof CHANNEL_TYPES)[number];

/** The pattern that matches this name and no other. */
export const exactPattern = (name: string) => name.replace(/[\\*,!\n]|^\s|\s$/g, "\\$&");
