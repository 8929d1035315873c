"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLive } from "@/components/data/use-live";
import { Page } from "@/components/shell/page";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { Notice } from "@/components/ui/notice";
import { BrokerControls, HaltedNotices } from "./broker-controls";
import { addressOf, BrokerState } from "./broker-parts";
import { brokerRead } from "./reads";

/** The heading and tabs that a broker's pages share. */
export function BrokerFrame({ id, children }: { id: number; children: ReactNode }) {
  const t = useTranslations();
  const paths = usePaths();
  const broker = useLive(brokerRead(useClusterName(), id)).data;
  return (
    <Page
      title={t("brokers.name", { id: String(id) })}
      parent={{ href: paths.brokers, label: t("shell.brokers") }}
      badges={
        broker && (
          <>
            <BrokerState state={broker.state} />
            <span className="text-muted">{[addressOf(broker), broker.rack].filter(Boolean).join(" · ")}</span>
          </>
        )
      }
      actions={<BrokerControls id={id} />}
      tabs={[
        { href: paths.broker(id), label: t("topics.activity") },
        { href: `${paths.broker(id)}/configs`, label: t("configs.title") },
      ]}
    >
      <HaltedNotices only={id} />
      {broker && broker.state !== "up" && (
        <Notice tone="critical">{t(`brokers.stateHints.${broker.state}`)}</Notice>
      )}
      {children}
    </Page>
  );
}
