import { Inbox, RefreshCw } from "lucide-react";
import { useTranslations } from "next-intl";
import { ErrorNotice } from "@/components/data/error-state";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Skeleton } from "@/components/ui/skeleton";
import { useHydrated } from "@/components/ui/use-hydrated";
import { CursorPager, type ResultsProps } from "./cursor-pager";
import { MessageTable } from "./message-table";
import { pageRead } from "./reads";
import { ScanNotices } from "./scan-notices";
import { useStill } from "./use-still";

export function BrowseResults(props: ResultsProps) {
  const t = useTranslations("messages");
  const { place, view } = props;
  const { data: page, error, refetch, ...query } = useStill(pageRead(place, view));
  // What the server read may be stale by the time that a slow browser takes over its HTML.
  const isFetching = useHydrated() && query.isFetching;
  const isWhole = !view.cursor && !view.to && !view.partitions && ["latest", "earliest"].includes(view.from);
  const emptiness = isWhole && !page?.partial && !page?.scanned.unsettled ? "empty" : "emptyRange";
  const actions = (
    <>
      <Button
        variant="ghost"
        icon={RefreshCw}
        label={t("refresh")}
        busy={isFetching}
        onClick={() => refetch()}
      />
      {page && <CursorPager {...props} page={page} busy={isFetching} />}
    </>
  );
  return (
    <>
      <ErrorNotice error={error} />
      {page && <ScanNotices scanned={page.scanned} />}
      {page?.partial && page.scanned.missingPartitions.length === 0 && (
        <Notice tone="warning">{t("outOfTime")}</Notice>
      )}
      <Card title={t("title")} actions={actions} className="overflow-hidden">
        {!page && !error && <Skeleton className="h-72" />}
        {page && (
          <MessageTable topic={place.topic} formats={view} messages={page.items}>
            <EmptyState icon={Inbox} title={t(`${emptiness}.title`)}>
              {t(`${emptiness}.hint`)}
            </EmptyState>
          </MessageTable>
        )}
      </Card>
    </>
  );
}
