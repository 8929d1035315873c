import { Check, History, type LucideIcon, Mails, Plus, Send, SlidersHorizontal } from "lucide-react";
import { useTranslations } from "next-intl";
import { createElement } from "react";
import { useAccess } from "@/components/account/use-access";
import { useSwitches } from "@/components/preferences/use-switches";
import { ALERT_PATHS, CLUSTERS_PATH, SETTINGS_PATHS } from "@/components/shell/paths";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import type { Need } from "@/lib/contract/access";
import type { Entry, Question } from "./entry";
import { withCommand } from "./use-command";

/** What the user may do. Each leads to the page's own dialog, so it is checked and confirmed as ever. */
export function useActions(): Entry[] {
  const t = useTranslations();
  const access = useAccess();
  const cluster = useClusterName();
  const paths = usePaths();
  const operator: Need = { role: "operator", cluster, anyPart: true };
  const viewer: Need = { cluster, anyPart: true };

  const add = (id: string, label: string, path: string, need: Need) => ({
    need,
    entry: { id, label, icon: Plus, href: withCommand(path, "add") },
  });
  const ask = (id: string, icon: LucideIcon, question: Question) => ({
    need: question.need,
    entry: { id, icon, label: `${question.label}…`, question },
  });

  const actions = [
    add("create topic", t("topics.create.action"), paths.topics, operator),
    ask("browse messages", Mails, {
      label: t("palette.browse"),
      kind: "topic",
      need: { ...viewer, content: true },
      pathOf: paths.messages,
    }),
    ask("produce send", Send, {
      label: t("transfers.produce.title"),
      kind: "topic",
      need: { ...operator, content: true },
      pathOf: (topic) => withCommand(paths.messages(topic), "produce"),
    }),
    ask("edit topic configs", SlidersHorizontal, {
      label: t("palette.configure"),
      kind: "topic",
      need: operator,
      pathOf: (topic) => `${paths.topic(topic)}/configs`,
    }),
    ask("add partitions", Plus, {
      label: t("topics.grow.action"),
      kind: "topic",
      need: operator,
      pathOf: (topic) => withCommand(paths.topic(topic), "grow"),
    }),
    ask("reset offsets", History, {
      label: t("offsets.reset"),
      kind: "group",
      need: operator,
      pathOf: (group) => withCommand(paths.group(group), "reset"),
    }),
    add("plan reassignment", t("reassignments.plan"), paths.reassignments, { role: "operator", cluster }),
    add("add acls", t("acls.add"), paths.acls, { role: "admin", cluster }),
    add("add quota", t("quotas.add"), paths.quotas, { role: "operator", cluster }),
    add("new alert rule", t("palette.addRule"), ALERT_PATHS.rules, { role: "operator" }),
    add("new silence", t("silences.add"), ALERT_PATHS.silences, { role: "operator", anyPart: true }),
    add("new alert channel", t("palette.addChannel"), ALERT_PATHS.channels, { role: "admin" }),
    add("new token", t("palette.addToken"), SETTINGS_PATHS.tokens, { anyPart: true }),
    add("add user", t("users.add"), SETTINGS_PATHS.users, { role: "admin" }),
    add("add cluster", t("connections.add"), CLUSTERS_PATH, { role: "admin" }),
  ];
  return actions.filter(({ need }) => need.cluster !== "" && access.allows(need)).map(({ entry }) => entry);
}

export function usePreferenceEntries(): Entry[] {
  const t = useTranslations("palette");
  return Object.entries(useSwitches()).flatMap(([name, { label, icon, value: chosen, options, onChange }]) =>
    options.map(({ value, label: choice }) => ({
      id: `${name} ${value}`,
      label: t("choice", { preference: label, choice }),
      icon,
      note: value === chosen && createElement(Check),
      run: () => onChange(value),
    })),
  );
}
