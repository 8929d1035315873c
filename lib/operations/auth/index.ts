import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import type { Context } from "../context";
import { operations } from "../implement";

async function isPasswordOf(name: string, password: string, { services }: Context) {
  services.signInLimiter.admit("account", name);
  const right = await services.accounts.verify(name, password);
  if (right) services.signInLimiter.forgive("account", name);
  return right;
}

async function startSession(name: string, { services, setSession }: Context) {
  setSession?.(await services.credentials.startSession(name));
  return DONE;
}

export const auth = {
  signIn: operations.auth.signIn.handler(async ({ input: { username, password }, context }) => {
    if (!(await isPasswordOf(username, password, context))) throw refusal("WRONG_CREDENTIALS");
    context.services.signInLimiter.forgive("address", context.address);
    return startSession(username, context);
  }),

  signOut: operations.auth.signOut.handler(async ({ context: { actor, services, setSession } }) => {
    if (!actor?.session) throw refusal("SESSION_REQUIRED");
    await services.credentials.endSession(actor.secretHash);
    setSession?.(null);
    return DONE;
  }),

  session: operations.auth.session.handler(({ context: { actor, services } }) => {
    if (!actor) throw refusal("UNAUTHORIZED");
    return {
      name: actor.name,
      role: actor.role,
      grants: actor.access.lists[0],
      ownerGrants: actor.access.lists[1] ?? null,
      passwordIsGenerated: actor.session?.passwordIsGenerated ?? false,
      databaseAvailable: services.database.available,
    };
  }),

  changePassword: operations.auth.changePassword.handler(async ({ input, context }) => {
    const { actor, services } = context;
    if (!actor?.session) throw refusal("SESSION_REQUIRED");
    if (!(await isPasswordOf(actor.name, input.currentPassword, context))) throw refusal("WRONG_PASSWORD");
    await services.accounts.setPassword(actor.name, input.newPassword);
    services.credentials.forgetSessions(actor.name);
    return startSession(actor.name, context);
  }),
};
