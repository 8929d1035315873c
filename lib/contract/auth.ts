import * as z from "zod";
import { done, noInput } from "./fields";
import { grant } from "./grants";
import { MIN_PASSWORD_LENGTH } from "./limits";
import { operation } from "./operation";
import { ROLES } from "./roles";

const password = z.string().max(256);

const session = z.object({
  name: z.string(),
  /** The highest that is held on anything. */
  role: z.enum(ROLES),
  grants: z.array(grant),
  /** A personal token may do only what these allow too. */
  ownerGrants: z.array(grant).nullable(),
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
    input: z.object({ currentPassword: password, newPassword: password.min(MIN_PASSWORD_LENGTH) }),
    output: done,
  }),
};
