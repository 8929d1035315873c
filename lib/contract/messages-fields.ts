import * as z from "zod";
import { inCluster, int64, queryBoolean, timestamp } from "./fields";
import { DECODE_PROBLEMS, FORMATS, SHOWN_FORMATS } from "./messages-formats";

export const inTopic = inCluster.extend({ topic: z.string() });

const OFFSET = /^\d{1,19}$/;
const isoTime = z.iso.datetime({ offset: true });
const isPlace = (text: string) =>
  OFFSET.test(text) || (isoTime.safeParse(text).success && Date.parse(text) >= 0);
const PLACE = "an offset, or a time with its zone such as 2026-05-01T09:30:00Z";

/** Reads a valid `from` or `to`. */
export const placeOf = (text: string): { offset?: number; time?: number } =>
  OFFSET.test(text) ? { offset: Number(text) } : { time: Date.parse(text) };

const filterText = z.string().max(4000);

export const formatFields = {
  keyFormat: z.enum(FORMATS).optional().describe("Replaces the format that is remembered for the topic"),
  valueFormat: z.enum(FORMATS).optional().describe("Replaces the format that is remembered for the topic"),
};

/** Which messages of a topic are meant. All its filters must hold. */
export const selection = z.object({
  partitions: z
    .string()
    .max(4000)
    .regex(/^ *\d+( *- *\d+)? *(, *\d+( *- *\d+)? *)*$/, "must be numbers and ranges, such as 0,2,5-7")
    .optional()
    .describe("Such as 0,2,5-7; all when left out"),
  from: z
    .string()
    .refine((text) => text === "earliest" || text === "latest" || isPlace(text), {
      error: `must be earliest, latest, ${PLACE}`,
    })
    .default("latest")
    .describe(`Where to start: latest (newest first), earliest, ${PLACE}`),
  to: z
    .string()
    .refine(isPlace, `must be ${PLACE}`)
    .optional()
    .describe("The last offset or the last time to include"),
  contains: filterText.optional().describe("Text to find in the key, the value or a header"),
  regex: filterText.optional().describe("An RE2 regular expression to find there"),
  ignoreCase: queryBoolean.default(false).describe("For contains and regex"),
  cel: filterText
    .optional()
    .describe("A CEL condition over key, value, headers, partition, offset and timestamp"),
  aborted: queryBoolean.default(false).describe("Include the records of aborted transactions"),
  ...formatFields,
});
export type Selection = z.output<typeof selection>;
export type SelectionInput = z.input<typeof selection>;

const decodeProblem = z.object({ code: z.enum(DECODE_PROBLEMS), detail: z.string().optional() });
export type DecodeProblem = z.infer<typeof decodeProblem>;

/** About a key, a value or a header's value; null where that is null. */
const partInfo = z.object({
  format: z.enum(SHOWN_FORMATS),
  sizeBytes: z.number(),
  schemaId: z.number().optional(),
  /** Why it is given as bytes. */
  problem: decodeProblem.optional(),
  /** The text ends early, at `maxLength`. */
  cut: z.literal(true).optional(),
});
export type PartInfo = z.infer<typeof partInfo>;

export const message = z.object({
  partition: z.number(),
  offset: int64,
  /** -1 when the producer gave none. */
  timestamp,
  key: z.string().nullable(),
  /** Null in a tombstone. */
  value: z.string().nullable(),
  headers: z.array(z.object({ key: z.string(), value: z.string().nullable(), info: partInfo.nullable() })),
  keyInfo: partInfo.nullable(),
  valueInfo: partInfo.nullable(),
  /** Key, value and headers together, uncompressed. */
  sizeBytes: z.number(),
  aborted: z.boolean(),
  /** A masking rule hid some of it. */
  masked: z.boolean(),
});
export type Message = z.infer<typeof message>;

/** How much a read has covered. */
export const scanProgress = z.object({
  records: z.number(),
  bytes: z.number(),
  /** Of the offsets in its range, from 0 to 1. */
  fraction: z.number(),
  /** Offsets that are not read because they lie behind an open transaction. */
  unsettled: z.number(),
  /** Offsets that retention deleted before they were reached. */
  expired: z.number(),
  /** No broker answered for these. */
  missingPartitions: z.array(z.number()),
  /** Messages that the CEL expression failed on, which count as no match, and the first reason. */
  undecided: z.object({ count: z.number(), reason: z.string() }).nullable(),
});
export type ScanProgress = z.infer<typeof scanProgress>;
