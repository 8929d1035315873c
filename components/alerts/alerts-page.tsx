import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Page } from "@/components/shell/page";
import { ALERT_PATHS } from "@/components/shell/paths";
import { useMissingRole } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import type { Role } from "@/lib/contract/roles";

const TABS = ["alerts", "rules", "silences", "channels"] as const;

interface AlertsPageProps {
  add?: { label: string; role: Role; onClick: () => void };
  children: ReactNode;
}

/** The heading and tabs that the alert pages share. */
export function AlertsPage({ add, children }: AlertsPageProps) {
  const t = useTranslations("alerts.tabs");
  const missingRole = useMissingRole(add?.role ?? "viewer");
  return (
    <Page
      title={t("alerts")}
      tabs={TABS.map((tab) => ({ href: ALERT_PATHS[tab], label: t(tab) }))}
      actions={
        add && (
          <Button variant="primary" icon={Plus} disabledReason={missingRole} onClick={add.onClick}>
            {add.label}
          </Button>
        )
      }
    >
      {children}
    </Page>
  );
}
