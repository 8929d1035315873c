import * as z from "zod";
import { done, timestamp } from "./fields";
import { grant, grants } from "./grants";
import { MAX_TOKEN_DAYS } from "./limits";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";

const token = z.object({
  id: z.string(),
  name: z.string(),
  /** Null for one that was made on the command line. */
  owner: z.string().nullable(),
  grants: z.array(grant),
  createdAt: timestamp,
  expiresAt: timestamp.nullable(),
  /** To within ten minutes. */
  usedAt: timestamp.nullable(),
});
export type Token = z.infer<typeof token>;

const common = { role: "viewer", resource: "token", scoped: true } as const;

export const tokens = {
  list: operation({
    ...common,
    method: "GET",
    path: "/tokens",
    summary: "Your API tokens; for an administrator, everyone's",
    input: z.object(listFields(["name", "createdAt", "expiresAt"], "-createdAt")),
    output: listOf(token),
  }),
  create: operation({
    ...common,
    method: "POST",
    path: "/tokens",
    summary: "Make a personal API token, which is shown only this once. It needs a signed-in user",
    audit: { action: "token.create", record: ["name"] },
    input: z.strictObject({
      name: z.string().trim().min(1).max(100),
      expiresInDays: z.number().positive().max(MAX_TOKEN_DAYS.local).default(30),
      grants: grants
        .optional()
        .describe("Yours by default. The token never does more than you may at the time"),
    }),
    output: token.extend({ secret: z.string() }),
  }),
  revoke: operation({
    ...common,
    method: "DELETE",
    path: "/tokens/{token}",
    summary: "End a token's access at once",
    audit: { action: "token.revoke" },
    input: z.object({
      token: z
        .string()
        .regex(/^[0-9a-f]{16}$/, "must be the token's id, not its secret")
        .describe("Its id"),
    }),
    output: done,
  }),
};
