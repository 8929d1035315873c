import type { LucideIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";

interface ServiceMissingProps {
  subject: "schemas" | "connectors";
  title: string;
  icon: LucideIcon;
}

/** The page of a cluster that has no schema registry, or no Kafka Connect. */
export function ServiceMissing({ subject, title, icon }: ServiceMissingProps) {
  const t = useTranslations(subject);
  const cluster = useClusterName();
  return (
    <Page title={title}>
      <Card>
        <EmptyState icon={icon} title={t("notSet")}>
          {t("notSetHint", { cluster })}
        </EmptyState>
      </Card>
    </Page>
  );
}
