import { DONE } from "@/lib/contract/fields";
import { operations } from "../implement";
import { rulesWithState } from "./rules";

export const alerts = {
  list: operations.alerts.list.handler(({ input: { state, page, pageSize }, context }) =>
    context.services.alerts.page(state, (page - 1) * pageSize, pageSize),
  ),

  summary: operations.alerts.summary.handler(async ({ context: { services } }) => {
    const rules = await rulesWithState(services.alerts);
    return {
      firing: rules.reduce((total, { firing }) => total + firing, 0),
      rulesWithoutChannel: rules.filter(({ enabled, hasChannel }) => enabled && !hasChannel).length,
    };
  }),
};

export const silences = {
  list: operations.silences.list.handler(async ({ context: { services } }) => {
    const items = await services.alerts.silences.inForce(Date.now());
    return { items, total: items.length };
  }),

  create: operations.silences.create.handler(({ input: { durationSeconds, ...scope }, context }) => {
    const endsAt = Date.now() + durationSeconds * 1000;
    return context.services.alerts.silences.create({
      ...scope,
      endsAt,
      createdBy: context.actor?.name ?? "",
    });
  }),

  delete: operations.silences.delete.handler(async ({ input, context: { services } }) => {
    await services.alerts.silences.delete(input.silence);
    return DONE;
  }),
};
