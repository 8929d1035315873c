import * as z from "zod";
import { int64, timestamp } from "./fields";

/** `topic` is an override on the topic itself. */
export const CONFIG_SOURCES = ["topic", "broker", "cluster", "static", "default", "unknown"] as const;

/** Whom an edit on a broker's page is for: that broker, or all that have no override of their own. */
export const configScope = z.enum(["broker", "cluster"]);
export type ConfigScope = z.infer<typeof configScope>;

/** Types, units and allowed values of topic settings are in `@/lib/wire/configs`. */
export const configEntry = z.object({
  name: z.string(),
  /** Null when it is unset or sensitive. */
  value: z.string().nullable(),
  source: z.enum(CONFIG_SOURCES),
  /** The value that returns when this one is removed. */
  fallback: z.string().nullable(),
  readOnly: z.boolean(),
  sensitive: z.boolean(),
  /** The broker's own description, for keys that Osprey has no help for. */
  documentation: z.string().nullable(),
});
export type ConfigEntry = z.infer<typeof configEntry>;

/** Values are Kafka's own, or carry a unit, as in `7d` and `1 GiB`. */
export const configValues = z.record(
  z.string(),
  z.union([z.string().max(10_000), z.int(), z.number().gt(-1).lt(1), z.boolean()]).transform(String),
);

export const configEdit = {
  set: configValues.default({}),
  /** Overrides to drop, so that the default returns. */
  remove: z.array(z.string()).default([]),
};

export const configChange = z.object({
  name: z.string(),
  action: z.enum(["set", "remove"]),
  before: z.string().nullable(),
  /** As Kafka will hold it, with units resolved. For `remove`, the fallback. */
  after: z.string().nullable(),
});
export type ConfigChange = z.infer<typeof configChange>;

/** What a change puts past retention. An upper bound, since Kafka deletes whole segments. */
const dataLoss = z.object({
  /** `compaction` keeps the latest record of each key, so how much of the amount goes is unknown. */
  cause: z.enum(["retention-time", "retention-size", "compaction"]),
  records: int64,
  /** Null when the cluster does not tell log sizes. */
  bytes: int64.nullable(),
  /** Some partitions did not answer, so more may go. */
  incomplete: z.boolean(),
  /** The groups that have not read all of it yet. */
  unreadBy: z.array(z.string()),
});
export type DataLoss = z.infer<typeof dataLoss>;

export const configPlan = z.object({
  /** Only what differs from the live values; when empty, nothing is written. */
  changes: z.array(configChange),
  dataLoss: dataLoss.nullable(),
});
export type ConfigPlan = z.infer<typeof configPlan>;

/** One saved change. `overridden` names the keys that the topic set itself before, which a revert sets again. */
export const configRevision = z.object({
  id: z.number(),
  time: timestamp,
  actor: z.string().nullable(),
  changes: z.array(configChange),
  overridden: z.array(z.string()),
});
export type ConfigRevision = z.infer<typeof configRevision>;

/** Whether a clone of the topic gets this setting. A throttle belongs to a reassignment of the original. */
export const isCloned = ({ name, source, value }: ConfigEntry) =>
  source === "topic" && value !== null && !name.endsWith(".throttled.replicas");
