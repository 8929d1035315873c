import * as z from "zod";
import { inCluster } from "./fields";
import { operation } from "./operation";
import { download, fileFormat } from "./transfers-fields";

const column = z.object({
  name: z.string(),
  type: z.string().describe("DuckDB's name for it"),
  kind: z.enum(["number", "time", "other"]),
});
export type SqlColumn = z.infer<typeof column>;

const topicRead = z.object({
  topic: z.string(),
  scanned: z.number().describe("The messages that were read"),
  narrowed: z.boolean().describe("Conditions on partition, offset or time left part of the topic unread"),
  masked: z.boolean(),
  undecoded: z.number().describe("Messages whose key or value could not be decoded, and stands in hex"),
  unsettled: z.number().describe("Offsets that were left out, as they lie behind an open transaction"),
  expired: z.number().describe("Offsets that retention deleted before they were reached"),
});
export type TopicRead = z.infer<typeof topicRead>;

const result = z.object({
  columns: z.array(column),
  rows: z
    .array(z.array(z.unknown()))
    .describe("64-bit integers and decimals are strings; times are ISO 8601"),
  partial: z.boolean().describe("The result has more rows than these"),
  reads: z.array(topicRead),
  elapsedSeconds: z.number(),
});
export type SqlResult = z.infer<typeof result>;

const statement = inCluster.extend({
  sql: z.string().trim().min(1).max(20_000).describe("One SELECT in DuckDB's dialect. Each topic is a table"),
});

const reading = { role: "viewer", resource: "cluster", content: true, scoped: true, audit: false } as const;

export const sql = {
  query: operation({
    ...reading,
    method: "POST",
    path: "/clusters/{cluster}/sql",
    summary: "Query topics as tables of partition, offset, timestamp, key, value and headers",
    input: statement.extend({
      limit: z.int().min(1).max(10_000).default(1_000).describe("The most rows to answer with"),
    }),
    output: result,
  }),
  export: operation({
    ...reading,
    method: "POST",
    path: "/clusters/{cluster}/sql/export",
    summary: "Download every row of a query's result",
    input: statement.extend({ format: fileFormat.default("csv") }),
    output: download,
  }),
};
