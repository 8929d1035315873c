import * as z from "zod";
import { inCluster, queryInteger, timestamp } from "./fields";
import { operation } from "./operation";
import { MARK_TYPES, METRICS, RANGES, type Range, SERIES_KINDS } from "./series";

const instant = queryInteger.min(0).max(8.64e15);

export const seriesQuery = inCluster
  .extend({
    kind: z.enum(SERIES_KINDS).default("cluster"),
    /** The topic, the group or the broker's id; empty for the cluster. */
    name: z.string().default(""),
    /** Counted back from `to`. */
    range: z.enum(Object.keys(RANGES) as Range[]).default("15m"),
    /** Replaces `range`. */
    from: instant.optional(),
    /** Now by default. */
    to: instant.optional(),
  })
  .refine(({ from, to = Date.now() }) => from === undefined || from < to, {
    path: ["from"],
    error: "must be before `to`",
  });

/** One value for each of `times`; null is a gap. */
const values = z.array(z.number().nullable());

const mark = z.object({
  time: timestamp,
  type: z.enum(MARK_TYPES),
  kind: z.enum(SERIES_KINDS),
  name: z.string(),
  /** Names and numbers only, such as the edited keys. */
  detail: z.string(),
});
export type Mark = z.infer<typeof mark>;

const series = z.object({
  from: timestamp,
  to: timestamp,
  /** The time that each point sums up; 0 when the points are samples, and mean and peak are equal. */
  stepMs: z.number(),
  times: z.array(timestamp),
  /** A metric with no value in the range is absent. */
  metrics: z.partialRecord(z.enum(METRICS), z.object({ mean: values, peak: values })),
  marks: z.array(mark),
  /** The database did not answer, so only the latest minutes are here. */
  partial: z.boolean(),
  /** Why some metrics are left out for a caller who sees only part of the cluster. */
  withheld: z.enum(["outside-scope", "too-many"]).optional(),
});
export type Series = z.infer<typeof series>;

export const history = {
  series: operation({
    method: "GET",
    path: "/clusters/{cluster}/history",
    summary: "Every metric of the cluster or of one broker, topic or group over a time range",
    role: "viewer",
    scoped: true,
    resource: "cluster",
    input: seriesQuery,
    output: series,
  }),
  csv: operation({
    method: "GET",
    path: "/clusters/{cluster}/history.csv",
    summary: "The same series as a CSV download",
    role: "viewer",
    scoped: true,
    resource: "cluster",
    input: seriesQuery,
    output: z.instanceof(Blob),
  }),
};
