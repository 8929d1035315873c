"use client";

import { Radio } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { useLive } from "@/components/data/use-live";
import { useClusterName } from "@/components/shell/workspace";
import { ReplayList } from "@/components/transfers/replay-list";
import { TopicTransferActions } from "@/components/transfers/topic-actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { BrowseResults } from "./browse-results";
import { formatsRead, modeOf, selectionOf, type TopicPlace, type View, viewParams } from "./reads";
import { SearchResults } from "./search-results";
import { TailResults } from "./tail-results";
import { ViewForm } from "./view-form";

export function MessagesPage({ topic }: { topic: string }) {
  const place = { cluster: useClusterName(), topic };
  const denial = useDenial({ ...place, content: true });
  return denial ? <Notice tone="info">{denial}</Notice> : <Messages place={place} />;
}

function Messages({ place }: { place: TopicPlace }) {
  const t = useTranslations("messages");
  const [view, setView] = useQueryStates(viewParams, { history: "push" });
  const remembered = useLive(formatsRead(place), false).data;
  /** Counts submissions, so that the same search can be run again. */
  const [run, setRun] = useState(0);
  const mode = modeOf(view);
  const results = { place, view, onCursor: (cursor: string) => void setView({ cursor }) };
  const key = JSON.stringify([view, run]);

  function apply(next: View) {
    if (JSON.stringify(next) === JSON.stringify(view)) setRun(run + 1);
    else void setView({ ...next, cursor: "" });
  }

  const actions = (
    <>
      <Button icon={Radio} onClick={() => apply({ ...view, tail: !view.tail })}>
        {t(view.tail ? "tail.leave" : "tail.start")}
      </Button>
      <TopicTransferActions
        topic={place.topic}
        selection={selectionOf(view)}
        masked={remembered?.masked ?? false}
      />
    </>
  );
  return (
    <>
      <ViewForm place={place} view={view} remembered={remembered} onApply={apply} actions={actions} />
      {remembered?.masked && <Notice tone="info">{t("maskedTopic")}</Notice>}
      <ReplayList topic={place.topic} />
      {mode === "browse" && <BrowseResults key={run} {...results} />}
      {mode === "search" && <SearchResults key={key} {...results} />}
      {mode === "tail" && <TailResults key={key} place={place} view={view} />}
    </>
  );
}
