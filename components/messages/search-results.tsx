import { SearchX, Square } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { ErrorNotice } from "@/components/data/error-state";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Meter } from "@/components/ui/meter";
import { api } from "@/lib/contract/client";
import { formatBytes } from "@/lib/contract/format";
import type { SearchEvent } from "@/lib/contract/messages";
import { CursorPager, type ResultsProps } from "./cursor-pager";
import { MessageTable } from "./message-table";
import { pageInput } from "./reads";
import { ScanNotices } from "./scan-notices";
import { useStream } from "./use-stream";

const MAX_MATCHES = 200;

/** How a search stands. Only `complete` has seen everything. */
function stateOf(found: SearchEvent | undefined, running: boolean) {
  if (!found?.finished) return running ? "running" : "stopped";
  if (found.partial) return "partial";
  return found.scanned.fraction < 1 || found.items.length >= MAX_MATCHES ? "full" : "complete";
}

export function SearchResults(props: ResultsProps) {
  const t = useTranslations("messages.search");
  const { place, view } = props;
  const [running, setRunning] = useState(true);
  const [found, setFound] = useState<SearchEvent>();
  const direction = view.from === "latest" ? -1 : 1;
  const error = useStream(
    running,
    (signal) => api.messages.search(pageInput(place, view, MAX_MATCHES), { signal }),
    (event) =>
      setFound((before) => {
        // Partitions are searched side by side, so a later event may hold an earlier match.
        const items = [...(before?.items ?? []), ...event.items].sort(
          (a, b) =>
            direction *
            (a.timestamp - b.timestamp || a.partition - b.partition || Number(a.offset) - Number(b.offset)),
        );
        return { ...event, items };
      }),
    () => setRunning(false),
  );
  if (error && !found) return <ErrorNotice error={error} />;

  const state = stateOf(found, running);
  const { records = 0, bytes = 0, fraction = 0 } = found?.scanned ?? {};
  const count = found?.items.length ?? 0;
  const figures = { count, records, size: formatBytes(bytes), share: Math.floor(fraction * 100) / 100 };
  const actions = (
    <>
      <span role="status" className="text-muted text-xs">
        {state === "running" ? (
          <Meter share={fraction}>{t("states.running", figures)}</Meter>
        ) : (
          t(`states.${state}`, figures)
        )}
      </span>
      {state === "running" && (
        <Button icon={Square} onClick={() => setRunning(false)}>
          {t("stop")}
        </Button>
      )}
      {(found?.cursor || found?.previousCursor) && <CursorPager {...props} page={found} />}
    </>
  );
  return (
    <>
      <ErrorNotice error={error} />
      {found && <ScanNotices scanned={found.scanned} />}
      <Card title={t("title")} actions={actions} className="overflow-hidden">
        <MessageTable topic={place.topic} formats={view} messages={found?.items ?? []}>
          <EmptyState icon={SearchX} title={t(state === "complete" ? "none" : "noneYet")}>
            {state === "complete" && t(`noneHints.${view.by}`)}
          </EmptyState>
        </MessageTable>
      </Card>
    </>
  );
}
