import * as z from "zod";
import { done, noInput } from "./fields";
import { MASKED_PARTS } from "./messages-formats";
import { operation } from "./operation";
import { listOf } from "./paging";
import { hasCommas } from "./patterns";

const patterns = z.string().trim().max(2000);

const NO_COMMAS = "must have commas between the names";

export const maskDefinition = z.object({
  clusters: patterns
    .refine(hasCommas, NO_COMMAS)
    .default("")
    .describe("Patterns such as prod-*; all clusters when empty"),
  topics: patterns
    .min(1)
    .regex(/^[\w.*!,\\\s-]*$/, "must be topic names or patterns with commas between them, such as a, b-*")
    .refine(hasCommas, NO_COMMAS)
    .describe("Patterns such as payments, orders-*"),
  part: z.enum(MASKED_PARTS).default("value"),
  fields: patterns
    .refine((fields) => !fields.includes("!"), "cannot leave fields out with !; name those to hide")
    .refine(
      (fields) => !/[;$[\]"'|`，、；]/.test(fields),
      "must be names or dotted paths with commas between them, such as email, items.price",
    )
    .refine(hasCommas, `${NO_COMMAS}; write the name card number as card_number`)
    .default("")
    .describe("Fields or headers to hide, such as email, card.number, *token; everything when empty"),
});
export type MaskDefinition = z.output<typeof maskDefinition>;

const rule = maskDefinition.extend({ id: z.string() });
export type MaskingRule = z.output<typeof rule>;

const ADMIN = { role: "admin", resource: "mask" } as const;
const record = maskDefinition.keyof().options;

export const masking = {
  list: operation({
    ...ADMIN,
    method: "GET",
    path: "/masking-rules",
    summary: "List the rules that hide parts of messages",
    input: noInput,
    output: listOf(rule),
  }),
  create: operation({
    ...ADMIN,
    method: "POST",
    path: "/masking-rules",
    summary: "Hide fields, headers, keys or values of some topics from everyone",
    audit: { action: "mask.create", record },
    input: maskDefinition,
    output: rule,
  }),
  update: operation({
    ...ADMIN,
    method: "PUT",
    path: "/masking-rules/{id}",
    summary: "Replace a masking rule",
    audit: { action: "mask.update", record: ["id"] },
    input: rule,
    output: rule,
  }),
  delete: operation({
    ...ADMIN,
    method: "DELETE",
    path: "/masking-rules/{id}",
    summary: "Delete a masking rule",
    audit: { action: "mask.delete", record: ["id"] },
    input: z.object({ id: z.string() }),
    output: done,
  }),
};
