import * as z from "zod";
import { done, noInput } from "./fields";
import { grant } from "./grants";
import { operation } from "./operation";
import { ROLES } from "./roles";
import { newPassword, password, source } from "./users";

const session = z.object({
  name: z.string(),
  /** The highest that is held on anything. */
  role: z.enum(ROLES),
  grants: z.array(grant),
  /** A personal token may do only what these allow too. */
  ownerGrants: z.array(grant).nullable(),
  /** Where the user signs in. Null for an API token. */
  source: source.nullable(),
  /** The password is still one that Osprey made, and lies in the data folder. */
  passwordIsGenerated: z.boolean(),
  /** While it is false, pages work from memory and changes are refused. */
  databaseAvailable: z.boolean(),
});
export type Session = z.infer<typeof session>;

export const auth = {
  signIn: operation({
    method: "POST",
    path: "/auth/sign-in",
    summary: "Sign in and receive a session cookie",
    role: "anyone",
    resource: "osprey",
    audit: { action: "auth.sign-in", record: ["username"] },
    input: z.object({ username: z.string().trim().toLowerCase().max(100), password }),
    output: done,
  }),
  methods: operation({
    method: "GET",
    path: "/auth/methods",
    summary: "The ways to sign in",
    role: "anyone",
    resource: "osprey",
    input: noInput,
    output: z.object({ oidc: z.boolean(), ldap: z.boolean() }),
  }),
  startOidc: operation({
    method: "POST",
    path: "/auth/oidc/start",
    summary: "Begin single sign-on: the address to send the browser to",
    role: "anyone",
    resource: "osprey",
    audit: false,
    input: noInput,
    output: z.object({ url: z.string(), attempt: z.string() }),
  }),
  finishOidc: operation({
    method: "POST",
    path: "/auth/oidc/finish",
    summary: "Complete single sign-on and receive a session cookie",
    role: "anyone",
    resource: "osprey",
    audit: { action: "auth.sign-in-oidc" },
    input: z.object({
      attempt: z.string().max(2000).describe("As the start gave it"),
      query: z.string().max(10_000).describe("The query that the provider sent the browser back with"),
    }),
    output: done,
  }),
  signOut: operation({
    method: "POST",
    path: "/auth/sign-out",
    summary: "End this session",
    role: "viewer",
    scoped: true,
    resource: "osprey",
    audit: { action: "auth.sign-out" },
    input: noInput,
    output: done,
  }),
  session: operation({
    method: "GET",
    path: "/auth/session",
    summary: "Who is calling",
    role: "viewer",
    scoped: true,
    resource: "osprey",
    input: noInput,
    output: session,
  }),
  changePassword: operation({
    method: "POST",
    path: "/auth/password",
    summary: "Change your password and end your other sessions",
    role: "viewer",
    scoped: true,
    resource: "osprey",
    audit: { action: "auth.change-password" },
    input: z.object({ currentPassword: password, newPassword }),
    output: done,
  }),
};
