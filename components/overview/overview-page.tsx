"use client";

import clsx from "clsx";
import { useTranslations } from "next-intl";
import { NoChannelNotice } from "@/components/alerts/summary";
import { History } from "@/components/charts/history";
import { RestrictedNotice } from "@/components/connections/restricted-notice";
import { useClusterObstacles } from "@/components/connections/use-obstacle";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { AttentionList } from "./attention";
import { ClientSettings } from "./client-settings";
import { DemoMenu, DemoOffer } from "./demo-controls";
import { OverviewStats } from "./overview-stats";
import { demoRead, overviewRead } from "./reads";
import { TopLists } from "./top-lists";

const DEMO_POLL_MS = 10_000;

export function OverviewPage() {
  const t = useTranslations("shell");
  const cluster = useClusterName();
  const query = useLive(overviewRead(cluster));
  const demo = useLive(demoRead(cluster), DEMO_POLL_MS).data;
  const restricted = useClusterObstacles().describeCluster !== undefined;
  const offerDemo = demo?.state === "absent";
  const hasDemo = demo?.state === "running" || demo?.state === "stopped";
  return (
    <Page title={t("overview")} actions={hasDemo && <DemoMenu demo={demo} />}>
      {restricted && <RestrictedNotice />}
      <Loaded query={query}>
        {(overview) => (
          <>
            {overview.counts.topics === 0 && !restricted && (
              <div className={clsx("grid gap-3", offerDemo && "lg:grid-cols-[2fr_1fr]")}>
                <ClientSettings bootstrapServers={overview.bootstrapServers} />
                {offerDemo && <DemoOffer />}
              </div>
            )}
            <AttentionList overview={overview} />
            {overview.counts.topics > 0 && <NoChannelNotice />}
            <OverviewStats overview={overview} />
            {overview.counts.topics > 0 && (
              <>
                <History subject={{ cluster, kind: "cluster", name: "" }} charts={["throughput", "lag"]} />
                <TopLists overview={overview} />
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
