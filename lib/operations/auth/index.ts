import type { Identity } from "@/lib/auth/directory-users";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import type { User } from "@/lib/contract/users";
import { actorOf, sessionOf } from "../access";
import type { Context } from "../context";
import { operations } from "../implement";

/** Counts the attempt against the account, unless the password is right. */
async function limited<Found>({ services }: Context, name: string, verify: () => Promise<Found | null>) {
  services.signInLimiter.admit("account", name);
  const found = await verify();
  if (found) services.signInLimiter.forgive("account", name);
  return found;
}

async function admit({ services }: Context, identity: Identity) {
  const user = await services.directoryUsers.admit(identity);
  await services.credentials.review((actor) => actor.user === user.name);
  return user;
}

async function startSession({ services, setSession, address }: Context, user: User) {
  services.signInLimiter.forgive("address", address);
  if (user.disabled) throw refusal("ACCOUNT_DISABLED");
  if (user.grants.length === 0) throw refusal("NO_ROLE", { user: user.name });
  setSession?.(await services.credentials.startSession(user.name, user.source));
  return DONE;
}

function oidcOf({ services: { oidc } }: Context) {
  if (!oidc) throw refusal("OIDC_NOT_SET_UP");
  return oidc;
}

export const auth = {
  methods: operations.auth.methods.handler(({ context: { services } }) => ({
    oidc: services.oidc !== null,
    ldap: services.ldap !== null,
  })),

  signIn: operations.auth.signIn.handler(async ({ input: { username, password }, context }) => {
    const { accounts, ldap } = context.services;
    // A local account never depends on the directory, and its password is never sent there.
    const found = await limited<User | Identity>(context, username, async () =>
      ldap && !(await accounts.isLocal(username))
        ? ldap.verify(username, password)
        : accounts.verify(username, password),
    );
    if (!found) throw refusal("WRONG_CREDENTIALS");
    if (!("id" in found)) return startSession(context, found);
    context.noteInAudit({ memberships: found.memberships });
    return startSession(context, await admit(context, found));
  }),

  startOidc: operations.auth.startOidc.handler(({ context }) => oidcOf(context).start()),

  finishOidc: operations.auth.finishOidc.handler(async ({ input, context }) => {
    const identity = await oidcOf(context).finish(input.attempt, input.query);
    context.noteInAudit({ username: identity.name, memberships: identity.memberships });
    const user = await admit(context, identity);
    context.noteInAudit({ username: user.name });
    return startSession(context, user);
  }),

  signOut: operations.auth.signOut.handler(async ({ context }) => {
    await context.services.credentials.endSession(sessionOf(context).secretHash);
    context.setSession?.(null);
    return DONE;
  }),

  session: operations.auth.session.handler(({ context }) => {
    const { name, role, access, session } = actorOf(context);
    return {
      name,
      role,
      grants: access.lists[0],
      ownerGrants: access.lists[1] ?? null,
      source: session?.source ?? null,
      passwordIsGenerated: session?.passwordIsGenerated ?? false,
      databaseAvailable: context.services.database.available,
    };
  }),

  changePassword: operations.auth.changePassword.handler(async ({ input, context }) => {
    const { accounts, credentials } = context.services;
    const { name, source } = sessionOf(context);
    if (source !== "local") throw refusal("USER_IS_EXTERNAL", { user: name });
    if (!(await limited(context, name, () => accounts.verify(name, input.currentPassword)))) {
      throw refusal("WRONG_PASSWORD");
    }
    await accounts.update(name, { password: input.newPassword });
    await credentials.review(({ user }) => user === name);
    context.setSession?.(await credentials.startSession(name));
    return DONE;
  }),
};
