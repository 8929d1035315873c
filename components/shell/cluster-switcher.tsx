import { ChevronsUpDown, Settings2 } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { Menu, MenuChoice, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { ToneIcon } from "@/components/ui/tone";
import { pathsOf } from "@/lib/contract/paths";
import { Logo } from "./logo";
import { CLUSTERS_PATH } from "./paths";
import { useWorkspace } from "./workspace";

export const STATE_TONES = { up: "good", down: "critical", connecting: "neutral" } as const;

export function ClusterSwitcher() {
  const t = useTranslations("shell");
  const router = useRouter();
  const { clusters, cluster } = useWorkspace();
  // The same list on the other cluster, but not the same topic or group, which it may not have.
  const section = /^\/clusters\/[^/]+(\/[^/]+)/.exec(usePathname())?.[1] ?? "";

  const options = clusters.map(({ name, state, bootstrapServers, embedded }) => ({
    value: name,
    label: (
      <>
        <ToneIcon tone={STATE_TONES[state]} />
        <span className="min-w-0">
          <span className="block truncate font-medium">{name}</span>
          <span className="block truncate text-faint text-xs">
            {state === "up" ? bootstrapServers : t(`clusterState.${state}`)}
          </span>
        </span>
        {embedded && <Badge>{t("embedded")}</Badge>}
      </>
    ),
  }));

  const trigger = (
    <button
      type="button"
      className="flex min-w-0 items-center gap-2.5 rounded-lg p-1.5 text-left hover:bg-hover"
    >
      <Logo size={28} />
      <span className="sr-only">{t("switchCluster")}</span>
      <span className="min-w-0 md:flex-1">
        <span className="block truncate font-semibold leading-4">{cluster?.name ?? t("product")}</span>
        <span className="block truncate text-muted text-xs">{cluster?.bootstrapServers}</span>
      </span>
      <ChevronsUpDown className="text-faint" />
    </button>
  );

  return (
    <Menu align="start" trigger={trigger}>
      <MenuChoice
        label={t("clusters")}
        value={cluster?.name}
        options={options}
        onChange={(name) => router.push(pathsOf(name).overview + section)}
      />
      <MenuSeparator />
      <MenuItem icon={Settings2} onSelect={() => router.push(CLUSTERS_PATH)}>
        {t("manageClusters")}
      </MenuItem>
    </Menu>
  );
}
