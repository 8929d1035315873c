import { randomUUID } from "node:crypto";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import type { Context } from "../context";
import { operations } from "../implement";
import { readRules } from "./store";

async function definitionOf({ services }: Context, wanted: string) {
  const rule = (await readRules(services.database)).find(({ id }) => id === wanted);
  if (!rule) throw refusal("MASK_NOT_FOUND");
  const { id: _, ...definition } = rule;
  return definition;
}

export const masking = {
  list: operations.masking.list.handler(async ({ context }) => {
    const items = await readRules(context.services.database);
    return { items, total: items.length };
  }),

  create: operations.masking.create.handler(async ({ input, context }) => {
    const data = { id: randomUUID(), createdAt: Date.now(), definition: JSON.stringify(input) };
    await context.services.database.run((db) => db.maskingRule.create({ data }));
    return { id: data.id, ...input };
  }),

  update: operations.masking.update.handler(async ({ input, context }) => {
    const { id, ...after } = input;
    context.noteInAudit({ before: await definitionOf(context, id), after });
    const data = { definition: JSON.stringify(after) };
    await context.services.database.run((db) => db.maskingRule.updateMany({ where: { id }, data }));
    return input;
  }),

  delete: operations.masking.delete.handler(async ({ input: { id }, context }) => {
    context.noteInAudit({ before: await definitionOf(context, id) });
    await context.services.database.run((db) => db.maskingRule.deleteMany({ where: { id } }));
    return DONE;
  }),
};
