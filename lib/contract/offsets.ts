import * as z from "zod";
import { inCluster, int64, queryInteger, timestamp } from "./fields";
import { RESET_TARGETS, SKIP_WAIT_SECONDS } from "./offsets-targets";
import { operation } from "./operation";
import { listOf } from "./paging";
import { dryRun } from "./topics-dry-run";

/** Room for the CSV or the preview of 50,000 partitions with long names. */
const MAX_RESET_BYTES = 16 * 1024 * 1024;

const partition = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const offset = int64.max(20);

const move = z.object({
  topic: z.string(),
  partition,
  /** Null is no commit. */
  before: int64.nullable(),
  after: int64.nullable(),
  logStart: int64,
  logEnd: int64,
  /** Counted in offsets that the log still has. Null when one side has no commit to count from. */
  skipped: int64.nullable(),
  replayed: int64.nullable(),
});
export type OffsetMove = z.infer<typeof move>;

const plan = z.object({
  /** What to undo it by. Null after a dry run, and when no offset changed. */
  id: z.number().nullable(),
  /** The moment that `datetime` or `duration` came to. */
  time: timestamp.nullable(),
  skipped: int64,
  replayed: int64,
  partitions: z.array(move),
});
export type OffsetPlan = z.infer<typeof plan>;

const change = z.object({
  id: z.number(),
  time: timestamp,
  actor: z.string().nullable(),
  kind: z.enum([...RESET_TARGETS, "skip", "delete", "undo"]),
  topics: z.array(z.string()),
  partitionCount: z.number(),
  skipped: int64,
  replayed: int64,
});
export type OffsetChange = z.infer<typeof change>;

const inGroup = { ...inCluster.shape, group: z.string().min(1).max(10_000) };
const common = { role: "operator", resource: "group", output: plan } as const;

// The inputs are strict, so that a misspelt `dryRun` or `topics` cannot reset everything.
export const offsets = {
  reset: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/groups/{group}/reset-offsets",
    summary: "Move the offsets of a group that has no members; the old ones are kept for an undo",
    audit: { action: "group.reset-offsets", record: ["topics", "to"], unless: "dryRun" },
    maxBodyBytes: MAX_RESET_BYTES,
    input: z.strictObject({
      ...inGroup,
      topics: z
        .array(z.string())
        .min(1, "name a topic, or leave the field out for all of them")
        .optional()
        .describe("Each `orders` or `orders:0,1`. By default, every partition that has a commit"),
      to: z.enum(RESET_TARGETS),
      value: z
        .string()
        .optional()
        .describe(
          "For `offset` and `shift-by` a number; for `datetime` 2027-01-31T09:00:00+01:00 (UTC without a zone); " +
            "for `duration` PT1H or 90min; for `group` its name; for `csv` the file's text",
        ),
      dryRun,
      previewed: z
        .array(z.object({ topic: z.string(), partition, before: offset.nullable(), after: offset }))
        .min(1)
        .optional()
        .describe(
          "A dry run's `partitions`: exactly these are applied, and only if no commit has moved since",
        ),
    }),
  }),
  skip: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/groups/{group}/skip-record",
    summary: "Move one partition past the record that its group is stuck on, once the group has no members",
    audit: { action: "group.skip-record", record: ["topic", "partition", "offset", "deadLetterTopic"] },
    input: z.strictObject({
      ...inGroup,
      topic: z.string(),
      partition,
      offset: offset.describe("The commit as you saw it. If it has moved, nothing is skipped"),
      deadLetterTopic: z.string().optional().describe("Copy the record to this topic first"),
      waitSeconds: z
        .number()
        .min(0)
        .max(SKIP_WAIT_SECONDS.most)
        .default(SKIP_WAIT_SECONDS.usual)
        .describe("How long to wait for the members to leave"),
    }),
  }),
  delete: operation({
    ...common,
    method: "DELETE",
    path: "/clusters/{cluster}/groups/{group}/offsets/{topic}",
    summary: "Delete a group's offsets for a topic that it no longer reads; they are kept for an undo",
    audit: { action: "group.delete-offsets", record: ["topic"] },
    input: z.object({ ...inGroup, topic: z.string() }),
  }),
  history: operation({
    method: "GET",
    path: "/clusters/{cluster}/groups/{group}/offset-changes",
    summary: "The latest changes that Osprey made to a group's offsets, the newest first",
    role: "viewer",
    resource: "group",
    input: z.object(inGroup),
    output: listOf(change),
  }),
  undo: operation({
    ...common,
    method: "POST",
    path: "/clusters/{cluster}/groups/{group}/offset-changes/{id}/undo",
    summary: "Put back the offsets that a group had before a reset, a skip or a deletion",
    audit: { action: "group.undo-reset", record: ["id", "evenIfMoved"], unless: "dryRun" },
    input: z.strictObject({
      ...inGroup,
      id: queryInteger.min(0).max(2 ** 31 - 1),
      evenIfMoved: z.boolean().default(false).describe("Also when the group has committed since"),
      dryRun,
    }),
  }),
};
