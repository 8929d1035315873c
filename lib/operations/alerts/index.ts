import type { Need } from "@/lib/contract/access";
import { needOfPatterns } from "@/lib/contract/alert-access";
import type { Silence } from "@/lib/contract/alerts";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import { actorOf, hasAccess, requireAccess } from "../access";
import type { Context } from "../context";
import { operations } from "../implement";
import { alertsInView } from "./in-view";
import { rulesWithState } from "./rules";

export const alerts = {
  list: operations.alerts.list.handler(({ input: { state, page, pageSize }, context }) =>
    alertsInView(context, state, (page - 1) * pageSize, pageSize),
  ),

  summary: operations.alerts.summary.handler(async ({ context }) => {
    const rules = await rulesWithState(context);
    return {
      firing: rules.reduce((total, { firing }) => total + firing, 0),
      // The notice leads to the channels, which only these callers can open.
      rulesWithoutChannel: hasAccess(context, {})
        ? rules.filter(({ enabled, hasChannel }) => enabled && !hasChannel).length
        : 0,
    };
  }),
};

async function silenceNeeds({ services }: Context) {
  const types = new Map((await services.alerts.rules.list()).map(({ id, type }) => [id, type]));
  return (silence: Pick<Silence, "ruleId" | "clusters" | "names">): Need =>
    needOfPatterns(silence, types.get(silence.ruleId ?? ""));
}

export const silences = {
  list: operations.silences.list.handler(async ({ context }) => {
    const needOf = await silenceNeeds(context);
    const all = await context.services.alerts.silences.inForce(Date.now());
    const items = all.filter((silence) => hasAccess(context, needOf(silence)));
    return { items, total: items.length };
  }),

  create: operations.silences.create.handler(async ({ input: { durationSeconds, ...scope }, context }) => {
    requireAccess(context, { ...(await silenceNeeds(context))(scope), role: "operator" });
    const endsAt = Date.now() + durationSeconds * 1000;
    return context.services.alerts.silences.create({ ...scope, endsAt, createdBy: actorOf(context).name });
  }),

  delete: operations.silences.delete.handler(async ({ input, context }) => {
    const { silences } = context.services.alerts;
    const before = (await silences.inForce(0)).find(({ id }) => id === input.silence);
    if (!before) throw refusal("SILENCE_NOT_FOUND");
    requireAccess(context, { ...(await silenceNeeds(context))(before), role: "operator" });
    context.noteInAudit({ before });
    await silences.delete(before.id);
    return DONE;
  }),
};
