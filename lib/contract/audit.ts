import * as z from "zod";
import { queryInteger, timestamp } from "./fields";
import { operation } from "./operation";
import { listOf, pageFields } from "./paging";

const result = z.enum(["done", "denied", "failed", "unfinished"]);
export type AuditResult = z.infer<typeof result>;

const instant = queryInteger.min(0).max(8.64e15);

const filter = z.object({
  search: z
    .string()
    .max(1000)
    .default("")
    .describe("Words that must all occur, in the caller, address, action, target, details or outcome"),
  result: result.optional(),
  from: instant.optional().describe("Milliseconds since 1970"),
  to: instant.optional().describe("Milliseconds since 1970, not included"),
});
export type AuditFilter = z.infer<typeof filter>;

const entry = z.object({
  id: z.number(),
  time: timestamp,
  /** Null on the command line, and before a sign-in. */
  actor: z.string().nullable(),
  address: z.string(),
  action: z.string(),
  cluster: z.string().nullable(),
  resource: z.string(),
  name: z.string().nullable(),
  /** Chosen fields of the input and, where there are such, `before` and `after`. */
  details: z.record(z.string(), z.unknown()),
  /** `OK`, `CANCELLED` or an error's code. Null while it runs, or if Osprey stopped midway. */
  outcome: z.string().nullable(),
  result,
});
export type AuditEntry = z.infer<typeof entry>;

const common = { method: "GET", role: "admin", resource: "osprey" } as const;

export const audit = {
  list: operation({
    ...common,
    path: "/audit",
    summary: "Every change and every denial, newest first",
    input: filter.extend(pageFields),
    output: listOf(entry),
  }),
  export: operation({
    ...common,
    path: "/audit/export",
    summary: "The same entries as a CSV or JSON Lines download",
    input: filter.extend({ format: z.enum(["csv", "jsonl"]).default("csv") }),
    output: z.file(),
  }),
};
