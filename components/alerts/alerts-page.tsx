import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAccess, useDenial } from "@/components/account/use-access";
import { useCommand } from "@/components/palette/use-command";
import { Page } from "@/components/shell/page";
import { ALERT_PATHS } from "@/components/shell/paths";
import { Button } from "@/components/ui/button";
import type { Need } from "@/lib/contract/access";

const TABS = ["alerts", "rules", "silences", "channels"] as const;

interface AlertsPageProps {
  add?: { label: string; need: Need; onClick: () => void };
  children: ReactNode;
}

/** The heading and tabs that the alert pages share. */
export function AlertsPage({ add, children }: AlertsPageProps) {
  const t = useTranslations("alerts.tabs");
  const denial = useDenial(add?.need ?? {});
  const seesChannels = useAccess().allows({});
  const tabs = TABS.filter((tab) => tab !== "channels" || seesChannels);
  useCommand("add", denial, () => add?.onClick());
  return (
    <Page
      title={t("alerts")}
      tabs={tabs.map((tab) => ({ href: ALERT_PATHS[tab], label: t(tab) }))}
      actions={
        add && (
          <Button variant="primary" icon={Plus} disabledReason={denial} onClick={add.onClick}>
            {add.label}
          </Button>
        )
      }
    >
      {children}
    </Page>
  );
}
