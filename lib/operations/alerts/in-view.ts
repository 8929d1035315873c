import { EVERYTHING } from "@/lib/contract/access";
import { needOfAlert, needOfPatterns } from "@/lib/contract/alert-access";
import { hasAccess } from "../access";
import type { Context } from "../context";

const ALL = 2 ** 31 - 1;

/** Names are never compared in SQL, so a narrowed caller's alerts are picked from all of them. */
export async function alertsInView(context: Context, state: "firing" | "resolved", skip = 0, take = ALL) {
  const { alerts } = context.services;
  if (hasAccess(context, {})) return alerts.page(state, skip, take);
  const seen = (await alerts.page(state, 0, ALL)).items.filter((alert) =>
    hasAccess(context, needOfAlert(alert)),
  );
  return { items: seen.slice(skip, skip + take), total: seen.length };
}

/** A narrowed caller sees the rules that name nothing outside their part, and those that are firing in it. */
export async function rulesInView(context: Context) {
  const { alerts } = context.services;
  const rules = await alerts.rules.list();
  const isWhole = hasAccess(context, {});
  const firing = isWhole ? await alerts.store.firingByRule() : new Map<string, number>();
  if (!isWhole) {
    for (const { ruleId } of (await alertsInView(context, "firing")).items)
      firing.set(ruleId, (firing.get(ruleId) ?? 0) + 1);
  }
  return rules
    .map((rule) => ({ ...rule, firing: firing.get(rule.id) ?? 0 }))
    .filter(
      (rule) =>
        rule.firing > 0 ||
        (rule.clusters === EVERYTHING && rule.names === EVERYTHING) ||
        hasAccess(context, needOfPatterns(rule, rule.type)),
    );
}
