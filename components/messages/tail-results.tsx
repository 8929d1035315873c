import { focusManager } from "@tanstack/react-query";
import { Pause, Play, Radio } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, useSyncExternalStore } from "react";
import { ErrorNotice } from "@/components/data/error-state";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { api } from "@/lib/contract/client";
import type { TailEvent } from "@/lib/contract/messages";
import { MessageTable } from "./message-table";
import { ROW_LENGTH, selectionOf, type TopicPlace, type View } from "./reads";
import { ScanNotices } from "./scan-notices";
import { useStream } from "./use-stream";

const MAX_ROWS = 100;

type Seen = TailEvent & { received: number };

function add(seen: Seen | undefined, event: TailEvent): Seen {
  return {
    ...event,
    items: [...event.items.toReversed(), ...(seen?.items ?? [])].slice(0, MAX_ROWS),
    received: (seen?.received ?? 0) + event.items.length,
    skipped: (seen?.skipped ?? 0) + event.skipped,
  };
}

/** A pause closes the stream, as does a hidden tab, and it goes on from the same place afterwards. */
export function TailResults({ place, view }: { place: TopicPlace; view: View }) {
  const t = useTranslations("messages.tail");
  const [paused, setPaused] = useState(false);
  const [seen, setSeen] = useState<Seen>();
  const visible = useSyncExternalStore(
    focusManager.subscribe,
    () => focusManager.isFocused(),
    () => true,
  );
  const { to: _, ...selection } = selectionOf(view);
  const input = { ...place, ...selection, from: "latest", newest: MAX_ROWS, maxLength: ROW_LENGTH };
  const error = useStream(
    visible && !paused,
    (signal) => api.messages.tail({ ...input, cursor: seen?.cursor }, { signal }),
    (event) => setSeen((before) => add(before, event)),
    () => setPaused(true),
  );

  const state = paused ? "paused" : seen ? "live" : "connecting";
  const actions = (
    <>
      {seen && <span className="text-muted text-xs">{t("received", { count: seen.received })}</span>}
      {seen && seen.skipped > 0 && (
        <Badge tone="warning" title={t("skippedHint")}>
          {t("skipped", { count: seen.skipped })}
        </Badge>
      )}
      <Badge tone={state === "live" ? "good" : "neutral"}>{t(`states.${state}`)}</Badge>
      <Button icon={paused ? Play : Pause} onClick={() => setPaused(!paused)}>
        {t(paused ? "resume" : "pause")}
      </Button>
    </>
  );
  return (
    <>
      <ErrorNotice error={error} />
      {seen && <ScanNotices scanned={{ ...seen.scanned, unsettled: 0 }} />}
      <Card
        title={t("title")}
        hint={t("hint", { count: MAX_ROWS })}
        actions={actions}
        className="overflow-hidden"
      >
        <MessageTable topic={place.topic} formats={view} messages={seen?.items ?? []}>
          <EmptyState icon={Radio} title={t("waiting")}>
            {t("waitingHint")}
          </EmptyState>
        </MessageTable>
      </Card>
    </>
  );
}
