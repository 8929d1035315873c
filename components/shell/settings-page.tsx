"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAccess } from "@/components/account/use-access";
import { Page } from "./page";
import { SETTINGS_PATHS } from "./paths";

/** The heading and tabs of the pages that are about Osprey itself. */
export function SettingsPage({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const t = useTranslations("shell.settings");
  const forAdmins = useAccess().allows({ role: "admin" }) ? (["users", "masking", "audit"] as const) : [];
  const tabs = (["tokens", ...forAdmins, "reference"] as const).map((tab) => ({
    href: SETTINGS_PATHS[tab],
    label: t(tab),
  }));
  return (
    <Page title={t("title")} tabs={tabs} actions={actions}>
      {children}
    </Page>
  );
}
