import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCommand } from "@/components/palette/use-command";
import { Page } from "@/components/shell/page";
import { usePaths } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";

interface AccessPageProps {
  add: { label: string; obstacle: string | undefined; onClick: () => void };
  children: ReactNode;
}

/** The heading and tabs of the pages about who may use a cluster, and how much. */
export function AccessPage({ add, children }: AccessPageProps) {
  const t = useTranslations();
  const paths = usePaths();
  useCommand("add", add.obstacle, add.onClick);
  return (
    <Page
      title={t("shell.acls")}
      actions={
        <Button variant="primary" icon={Plus} disabledReason={add.obstacle} onClick={add.onClick}>
          {add.label}
        </Button>
      }
      tabs={[
        { href: paths.acls, label: t("acls.title") },
        { href: paths.scramUsers, label: t("scramUsers.title") },
        { href: paths.quotas, label: t("quotas.title") },
      ]}
    >
      {children}
    </Page>
  );
}
