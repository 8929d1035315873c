import { Bell, Boxes, KeyRound, type LucideIcon, MonitorPlay, Server, Settings } from "lucide-react";
import { useTranslations } from "next-intl";
import { useAccess } from "@/components/account/use-access";
import { CLUSTER_PAGES } from "@/components/shell/cluster-pages";
import { ALERT_PATHS, CLUSTERS_PATH, SETTINGS_PATHS } from "@/components/shell/paths";
import { useClusterName, usePaths, useWorkspace } from "@/components/shell/workspace";
import type { Need } from "@/lib/contract/access";
import { pathsOf } from "@/lib/contract/paths";
import type { Entry } from "./entry";

type Page = [id: string, label: string, icon: LucideIcon, href: string, need?: Need];

/** Every page that the user may open, and the other clusters. */
export function usePages(): Entry[] {
  const t = useTranslations();
  const access = useAccess();
  const { clusters } = useWorkspace();
  const cluster = useClusterName();
  const paths = usePaths();
  const admin: Need = { role: "admin" };
  const under = (parent: "brokers" | "acls" | "alerts", tab: string) => `${t(`shell.${parent}`)} › ${tab}`;

  const ofCluster: Page[] = [
    ...CLUSTER_PAGES.map(
      ({ page, icon, need }): Page => [page, t(`shell.${page}`), icon, paths[page], { cluster, ...need }],
    ),
    ...(["health", "reassignments", "quorum"] as const).map(
      (tab): Page => [tab, under("brokers", t(`${tab}.title`)), Server, paths[tab], { cluster }],
    ),
    ...(["scramUsers", "quotas"] as const).map(
      (tab): Page => [tab, under("acls", t(`${tab}.title`)), KeyRound, paths[tab], { cluster }],
    ),
    ["wall", t("shell.wall"), MonitorPlay, paths.wall],
  ];
  const ofOsprey: Page[] = [
    ["alerts", t("shell.alerts"), Bell, ALERT_PATHS.alerts],
    ["rules", under("alerts", t("alerts.tabs.rules")), Bell, ALERT_PATHS.rules],
    ["silences", under("alerts", t("alerts.tabs.silences")), Bell, ALERT_PATHS.silences],
    ["channels", under("alerts", t("alerts.tabs.channels")), Bell, ALERT_PATHS.channels, {}],
    ["tokens", t("shell.settings.tokens"), Settings, SETTINGS_PATHS.tokens],
    ["users", t("shell.settings.users"), Settings, SETTINGS_PATHS.users, admin],
    ["masking", t("shell.settings.masking"), Settings, SETTINGS_PATHS.masking, admin],
    ["audit", t("shell.settings.audit"), Settings, SETTINGS_PATHS.audit, admin],
    ["reference", t("shell.settings.reference"), Settings, SETTINGS_PATHS.reference],
    ["clusters", t("shell.manageClusters"), Boxes, CLUSTERS_PATH],
  ];
  const others = clusters
    .filter(({ name }) => name !== cluster)
    .map(
      ({ name }): Page => [`cluster ${name}`, t("palette.cluster", { name }), Boxes, pathsOf(name).overview],
    );

  return [...(cluster ? ofCluster : []), ...ofOsprey, ...others]
    .filter(([, , , , need]) => !need || access.allows(need))
    .map(([id, label, icon, href]) => ({ id, label, icon, href }));
}
