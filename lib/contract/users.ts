import * as z from "zod";
import { done, noInput, timestamp } from "./fields";
import { grant, grants } from "./grants";
import { MIN_PASSWORD_LENGTH, USER_NAME } from "./limits";
import { operation } from "./operation";
import { listFields, listOf } from "./paging";

export const password = z.string().max(256);
export const newPassword = password.min(MIN_PASSWORD_LENGTH);

export const source = z.enum(["local", "oidc", "ldap"]);
export type Source = z.infer<typeof source>;
const directory = source.exclude(["local"]);
export type Directory = z.infer<typeof directory>;

const userName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(USER_NAME, "must be up to 100 letters, digits or . _ @ + -");

const user = z.object({
  name: z.string(),
  source,
  grants: z.array(grant),
  disabled: z.boolean(),
  /** A directory user's groups there, as last seen. */
  memberships: z.array(z.string()),
  signedInAt: timestamp.nullable(),
});
export type User = z.infer<typeof user>;

const mappingKey = z.object({
  source: directory,
  mapping: z
    .string()
    .trim()
    .min(1)
    .max(500)
    .describe("The group: a value of the claim, or its cn or DN in LDAP"),
});

const mapping = z.object({ source: directory, name: z.string(), grants: z.array(grant) });
export type Mapping = z.infer<typeof mapping>;

const ofUser = { role: "admin", resource: "user" } as const;
const ofMapping = { role: "admin", resource: "mapping" } as const;

export const users = {
  list: operation({
    ...ofUser,
    method: "GET",
    path: "/users",
    summary: "The users and what each may do",
    input: z.object(listFields(["name", "signedInAt"], "name")),
    output: listOf(user),
  }),
  create: operation({
    ...ofUser,
    method: "POST",
    path: "/users",
    summary: "Add a user who signs in with a password",
    audit: { action: "user.create" },
    input: z.object({ user: userName, password: newPassword, grants }),
    output: user,
  }),
  update: operation({
    ...ofUser,
    method: "PATCH",
    path: "/users/{user}",
    summary: "Replace a user's grants or password, or disable or enable them",
    audit: { action: "user.update" },
    // Strict, since a misspelt `disabled` would otherwise succeed and leave the user in.
    input: z.strictObject({
      user: userName,
      grants: grants.optional(),
      password: newPassword.optional().describe("Ends the user's sessions"),
      disabled: z.boolean().optional().describe("Ends the user's sessions and suspends their tokens"),
    }),
    output: user,
  }),
  delete: operation({
    ...ofUser,
    method: "DELETE",
    path: "/users/{user}",
    summary: "Delete a user, with their sessions and tokens",
    audit: { action: "user.delete" },
    input: z.object({ user: userName }),
    output: done,
  }),
  mappings: operation({
    ...ofMapping,
    method: "GET",
    path: "/group-mappings",
    summary: "What the members of OIDC and LDAP groups may do",
    input: noInput,
    output: listOf(mapping),
  }),
  setMapping: operation({
    ...ofMapping,
    method: "PUT",
    path: "/group-mappings/{source}/{mapping}",
    summary: "Give the members of an OIDC or LDAP group these grants",
    audit: { action: "mapping.set", record: ["source"] },
    input: mappingKey.extend({ grants }),
    output: done,
  }),
  deleteMapping: operation({
    ...ofMapping,
    method: "DELETE",
    path: "/group-mappings/{source}/{mapping}",
    summary: "Take a group's grants from its members",
    audit: { action: "mapping.delete", record: ["source"] },
    input: mappingKey,
    output: done,
  }),
};
