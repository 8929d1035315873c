"use client";

import { Maximize, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { History } from "@/components/charts/history";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { Logo } from "@/components/shell/logo";
import { Freshness, OutageNotices } from "@/components/shell/outages";
import { PageTitle } from "@/components/shell/page-title";
import { useClusterName, usePaths } from "@/components/shell/workspace";
import { Button, buttonStyle } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { AttentionList } from "./attention";
import { OverviewStats } from "./overview-stats";
import { overviewRead } from "./reads";
import { TopLists } from "./top-lists";

/** The overview for a screen across the room: no navigation, and sized to the screen by `data-wall`. */
export function Wall() {
  const t = useTranslations();
  const cluster = useClusterName();
  const query = useLive(overviewRead(cluster));
  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return (
    <main data-wall className="flex min-h-dvh flex-col gap-3 p-4">
      <PageTitle title={t("shell.wall")} />
      <header className="flex items-center gap-2">
        <Logo size={28} />
        <h1 className="mr-auto truncate font-semibold text-xl tracking-tight">{cluster}</h1>
        <Freshness />
        <Button variant="ghost" icon={Maximize} label={t("overview.fullScreen")} onClick={toggleFullScreen} />
        <Link
          href={usePaths().overview}
          aria-label={t("overview.leaveWall")}
          className={buttonStyle("ghost", true)}
        >
          <X />
        </Link>
      </header>
      <OutageNotices />
      <Loaded query={query}>
        {(overview) => (
          <>
            <AttentionList overview={overview} most={4} />
            <OverviewStats overview={overview} />
            <History subject={{ cluster, kind: "cluster", name: "" }} charts={["throughput", "lag"]} fill />
            <TopLists overview={overview} />
          </>
        )}
      </Loaded>
    </main>
  );
}
