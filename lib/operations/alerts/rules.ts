import type { Alerts } from "@/lib/alerts/alerts";
import { receives } from "@/lib/alerts/channel-store";
import type { RuleDefinition } from "@/lib/contract/alert-rules";
import { refusal } from "@/lib/contract/errors";
import { DONE } from "@/lib/contract/fields";
import type { Context } from "../context";
import { operations } from "../implement";
import { rulesInView } from "./in-view";

export async function rulesWithState(context: Context) {
  const [rules, channels] = await Promise.all([
    rulesInView(context),
    context.services.alerts.channels.list(),
  ]);
  return rules.map((rule) => ({ ...rule, hasChannel: channels.some((channel) => receives(channel, rule)) }));
}

const ruleById = async (alerts: Alerts, id: string) =>
  (await alerts.rules.list()).find((rule) => rule.id === id);

/** A mistyped id would make a rule that tells nobody. */
async function checkChannels(alerts: Alerts, { channels }: RuleDefinition) {
  const known = new Set((await alerts.channels.list()).map(({ id }) => id));
  if (channels?.some((id) => !known.has(id))) throw refusal("CHANNEL_NOT_FOUND");
}

export const alertRules = {
  list: operations.alertRules.list.handler(async ({ context }) => {
    const [rules, channels] = await Promise.all([
      rulesWithState(context),
      context.services.alerts.channels.list(),
    ]);
    // Without the ids of deleted channels, a listed rule can be sent back as it is.
    const exists = (id: string) => channels.some((channel) => channel.id === id);
    const items = rules.map((rule) => ({ ...rule, channels: rule.channels?.filter(exists) ?? null }));
    return { items, total: items.length };
  }),

  create: operations.alertRules.create.handler(async ({ input, context: { services } }) => {
    await checkChannels(services.alerts, input);
    return services.alerts.rules.create(input);
  }),

  update: operations.alertRules.update.handler(async ({ input: { rule, ...definition }, context }) => {
    context.noteInAudit({ before: await ruleById(context.services.alerts, rule) });
    await checkChannels(context.services.alerts, definition);
    return context.services.alerts.rules.update(rule, definition);
  }),

  delete: operations.alertRules.delete.handler(async ({ input, context: { services, noteInAudit } }) => {
    noteInAudit({ before: await ruleById(services.alerts, input.rule) });
    await services.alerts.rules.delete(input.rule);
    return DONE;
  }),

  preview: operations.alertRules.preview.handler(({ input, context }) =>
    context.services.alerts.preview(input),
  ),
};
