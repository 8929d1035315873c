import type { Grant } from "@/lib/contract/access";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { paginate } from "@/lib/contract/paginate";
import type { User } from "@/lib/contract/users";
import { hasAccess } from "../access";
import type { Context } from "../context";
import { operations } from "../implement";

/** Otherwise an admin without that permission could make a user with it, and sign in as them. */
function requireRightToGive(context: Context, grants: Grant[]) {
  if (grants.some(({ content }) => content) && !hasAccess(context, { content: true })) {
    throw refusal("CONTENT_NOT_YOURS");
  }
}

const audited = ({ grants, disabled }: User) => ({ grants, disabled });

const reviewUser = ({ services }: Context, name: string) =>
  services.credentials.review(({ user }) => user === name);
const reviewEveryUser = ({ services }: Context) => services.credentials.review(({ user }) => user !== null);

export const users = {
  list: operations.users.list.handler(async ({ input, context }) => {
    const { rows, total } = paginate(await context.services.accounts.list(), input, ({ name }) => name, {
      name: ({ name }) => name,
      signedInAt: ({ signedInAt }) => signedInAt,
    });
    return { items: rows, total };
  }),

  create: operations.users.create.handler(async ({ input: { user, password, grants }, context }) => {
    context.noteInAudit({ after: { grants } });
    requireRightToGive(context, grants);
    return context.services.accounts.create(user, password, grants);
  }),

  update: operations.users.update.handler(async ({ input: { user, ...change }, context }) => {
    const { grants, password, disabled } = change;
    const after = await context.services.accounts.update(user, change, (before) => {
      const wanted = { grants: grants ?? before.grants, disabled: disabled ?? before.disabled };
      context.noteInAudit({
        before: audited(before),
        after: wanted,
        ...(password && { passwordChanged: true }),
      });
      if (grants || password || disabled === false) requireRightToGive(context, wanted.grants);
    });
    await reviewUser(context, user);
    return after;
  }),

  delete: operations.users.delete.handler(async ({ input: { user }, context }) => {
    context.noteInAudit({ before: audited(await context.services.accounts.delete(user)) });
    await reviewUser(context, user);
    return DONE;
  }),

  mappings: operations.users.mappings.handler(async ({ context }) => {
    const items = await context.services.directoryUsers.mappings();
    return { items, total: items.length };
  }),

  setMapping: operations.users.setMapping.handler(async ({ input: { source, mapping, grants }, context }) => {
    context.noteInAudit({ after: grants });
    requireRightToGive(context, grants);
    context.noteInAudit({
      before: await context.services.directoryUsers.setMapping(source, mapping, grants),
    });
    await reviewEveryUser(context);
    return DONE;
  }),

  deleteMapping: operations.users.deleteMapping.handler(async ({ input: { source, mapping }, context }) => {
    context.noteInAudit({ before: await context.services.directoryUsers.setMapping(source, mapping, null) });
    await reviewEveryUser(context);
    return DONE;
  }),
};
