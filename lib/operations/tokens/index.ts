import { tokenIdOf } from "@/lib/auth/tokens";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { MAX_TOKEN_DAYS } from "@/lib/contract/limits";
import { paginate } from "@/lib/contract/paginate";
import { actorOf, hasAccess, requireAccess, sessionOf } from "../access";
import type { Context } from "../context";
import { operations } from "../implement";

const DAY_MS = 86_400_000;
const MAX_PER_USER = 100;

/** An admin has every token in hand, a user their own, and a token only itself. */
async function tokensInHand(context: Context) {
  const { tokens } = context.services;
  const { session, name, secretHash } = actorOf(context);
  if (hasAccess(context, { role: "admin" })) return tokens.list();
  return session ? tokens.list(name) : (await tokens.list()).filter(({ id }) => id === tokenIdOf(secretHash));
}

export const tokens = {
  list: operations.tokens.list.handler(async ({ input, context }) => {
    const { rows, total } = paginate(
      await tokensInHand(context),
      input,
      ({ name, owner }) => `${name} ${owner ?? ""}`,
      {
        name: ({ name }) => name,
        createdAt: ({ createdAt }) => createdAt,
        expiresAt: ({ expiresAt }) => expiresAt,
      },
    );
    return { items: rows, total };
  }),

  create: operations.tokens.create.handler(async ({ input, context }) => {
    const { name: owner, source, access } = sessionOf(context);
    const { name, expiresInDays, grants = access.lists[0] } = input;
    for (const { role, content } of grants) requireAccess(context, { role, content, anyPart: true });
    if (expiresInDays > MAX_TOKEN_DAYS[source])
      throw refusal("TOKEN_TOO_LONG", { days: MAX_TOKEN_DAYS[source] });
    const { tokens } = context.services;
    if ((await tokens.list(owner)).length >= MAX_PER_USER)
      throw refusal("TOO_MANY_TOKENS", { most: MAX_PER_USER });
    const expiresAt = Math.round(Date.now() + expiresInDays * DAY_MS);
    const { token, secret } = await tokens.create({ name, owner, grants, expiresAt });
    context.noteInAudit({ after: token });
    return { ...token, secret };
  }),

  revoke: operations.tokens.revoke.handler(async ({ input, context }) => {
    const before = (await tokensInHand(context)).find(({ id }) => id === input.token);
    if (!before) throw refusal("TOKEN_NOT_FOUND");
    context.noteInAudit({ before });
    await context.services.tokens.revoke(before);
    await context.services.credentials.review(({ secretHash }) => tokenIdOf(secretHash) === before.id);
    return DONE;
  }),
};
