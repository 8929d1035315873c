import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Page } from "@/components/shell/page";
import { usePaths } from "@/components/shell/workspace";
import { HaltedNotices } from "./broker-controls";

/** The heading and tabs of the pages about all of a cluster's brokers. */
export function BrokersPage({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const t = useTranslations();
  const paths = usePaths();
  return (
    <Page
      title={t("shell.brokers")}
      actions={actions}
      tabs={[
        { href: paths.brokers, label: t("brokers.all") },
        { href: paths.health, label: t("health.title") },
        { href: paths.reassignments, label: t("reassignments.title") },
        { href: paths.quorum, label: t("quorum.title") },
      ]}
    >
      <HaltedNotices />
      {children}
    </Page>
  );
}
