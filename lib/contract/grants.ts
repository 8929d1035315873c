import * as z from "zod";
import { EVERYTHING, type Grant } from "./access";
import { hasCommas } from "./patterns";
import { ROLES } from "./roles";

const MAX_GRANTS = 20;

const patterns = z
  .string()
  .trim()
  .regex(/[^\s,]/, "must hold a pattern: * is everything, and !* is nothing")
  .max(2000)
  .refine(hasCommas, "must have commas between the patterns; put a backslash before a space in a name")
  .default(EVERYTHING)
  .describe("Patterns such as `orders-*, billing, !*-test`");

// Strict, since a misspelt `topics` would otherwise mean every topic.
export const grant = z.strictObject({
  role: z.enum(ROLES),
  content: z.boolean().default(false).describe("May read message content"),
  clusters: patterns,
  topics: patterns,
  groups: patterns,
}) satisfies z.ZodType<Grant>;

export const grants = z
  .array(grant)
  .min(1)
  .max(MAX_GRANTS)
  .describe("Roles, each on some clusters, topics and groups. They add up");
