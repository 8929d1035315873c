import * as z from "zod";
import { int64 } from "./fields";

export const MAX_IMPORT_BYTES = 100 * 2 ** 20;
/** Of a replay, in messages a second. */
export const USUAL_RATE = 1_000;
export const MAX_RATE = 10_000_000;

/** The server streams it, and the typed client gets it as a file. */
export const download = z.custom<ReadableStream<Uint8Array> | File>((it) => it instanceof ReadableStream);

export const fileFormat = z.enum(["jsonl", "csv"]);
export type FileFormat = z.infer<typeof fileFormat>;

export const encoding = z.enum(["text", "json", "schema", "int32", "int64", "uuid", "hex", "base64"]);
export type Encoding = z.infer<typeof encoding>;

export const schemaChoice = z.strictObject({
  subject: z.string().min(1).optional().describe("By default TOPIC-key or TOPIC-value"),
  version: z.int().min(1).optional().describe("By default the latest"),
  id: z.int32().min(1).optional().describe("In place of a subject"),
  message: z.string().optional().describe("Protobuf's message; by default the first"),
});
export type SchemaChoice = z.infer<typeof schemaChoice>;

export const NOT_WHOLE = "holds half of a surrogate pair";

/** Anything else would change on its way into UTF-8. */
export const wholeText = z.string().refine((text) => text.isWellFormed(), NOT_WHOLE);

/** Only the server checks it, and a pattern would overflow the stack on megabytes. */
export const base64 = z
  .string()
  .refine((value) => Buffer.from(value, "base64").toString("base64") === value, "is not Base64");

export const header = z.strictObject({
  key: wholeText,
  value: wholeText.nullable(),
  format: encoding.exclude(["schema"]).default("text"),
});
export type Header = z.infer<typeof header>;

export const partitioning = z
  .enum(["key", "same"])
  .default("key")
  .describe("key: where Java's producer puts the key. same: the partition with the original's number");
export type Partitioning = z.infer<typeof partitioning>;

export const deadLetter = z.object({
  source: z.enum(["spring", "connect"]),
  topic: z.string(),
  partition: z.number().nullable(),
  offset: int64.nullable(),
  failedIn: z.string().nullable().describe("The group or the connector"),
  exception: z.string().nullable(),
  message: z.string().nullable(),
});
export type DeadLetter = z.infer<typeof deadLetter>;

export const report = z.object({
  sent: z.number().describe("Acknowledged by every replica in sync"),
  unconfirmed: z.number().describe("Sent with no answer, so they may have arrived"),
  partitions: z.array(
    z.object({ partition: z.number(), count: z.number(), firstOffset: int64, lastOffset: int64 }),
  ),
});
export type Report = z.infer<typeof report>;

/** Why a transfer ended early, as a refusal tells it. */
export const failure = z.object({
  code: z.string(),
  message: z.string(),
  data: z.record(z.string(), z.union([z.string(), z.number()])),
});
export type Failure = z.infer<typeof failure>;
