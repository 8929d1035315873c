"use client";

import { useMutation } from "@tanstack/react-query";
import { CircleStop, Play } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { parseAsString, useQueryState } from "nuqs";
import { useEffect, useRef, useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { useErrorText } from "@/components/data/error-state";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Skeleton } from "@/components/ui/skeleton";
import { api } from "@/lib/contract/client";
import { Examples } from "./examples";
import { HistoryMenu, useHistory } from "./history";
import { Result } from "./result";
import { useCatalogue } from "./use-catalogue";

const Editor = dynamic(() => import("./editor"), { ssr: false, loading: () => <div className="h-36" /> });

/** One query at a time. Leaving the page stops it. */
function useQueryRun() {
  const cluster = useClusterName();
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const run = useMutation({
    gcTime: 0,
    mutationFn(sql: string) {
      running.current?.abort();
      running.current = new AbortController();
      return api.sql.query({ cluster, sql }, { signal: running.current.signal });
    },
  });
  function stop() {
    running.current?.abort();
    run.reset();
  }
  return { ...run, stop };
}

export function SqlPage() {
  const t = useTranslations("sql");
  const title = useTranslations("shell")("sql");
  const errorText = useErrorText();
  const denial = useDenial({ cluster: useClusterName(), content: true, anyPart: true });
  // A link fills the editor and runs nothing.
  const [linked, setLinked] = useQueryState("q", parseAsString.withDefault(""));
  const [text, setText] = useState(linked);
  const catalogue = useCatalogue();
  const history = useHistory();
  const query = useQueryRun();

  function run(sql: string) {
    if (denial || !sql.trim()) return;
    setText(sql);
    query.mutate(sql);
    void setLinked(sql);
    history.add(sql.trim());
  }

  return (
    <Page title={title}>
      {denial && <Notice tone="info">{denial}</Notice>}
      <Card>
        <Editor value={text} catalogue={catalogue} onChange={setText} onRun={run} />
        <div className="flex items-center gap-3 border-t py-2 pr-2 pl-4">
          <Button
            variant="primary"
            icon={Play}
            busy={query.isPending}
            disabled={!text.trim()}
            disabledReason={denial}
            onClick={() => run(text)}
          >
            {t("run")}
          </Button>
          {query.isPending && (
            <Button icon={CircleStop} onClick={query.stop}>
              {t("stop")}
            </Button>
          )}
          <span className="truncate text-faint text-xs max-sm:hidden">
            {t(query.isPending ? "running" : "keys")}
          </span>
          <span className="ml-auto">
            <HistoryMenu history={history} onPick={setText} />
          </span>
        </div>
      </Card>
      {query.isError && (
        <Notice tone="critical">
          <pre className="overflow-x-auto whitespace-pre-wrap font-mono text-xs leading-5">
            {errorText(query.error)}
          </pre>
        </Notice>
      )}
      {query.isSuccess && <Result key={query.submittedAt} sql={query.variables} result={query.data} />}
      {query.isPending && <Skeleton className="h-56" />}
      {query.isIdle && catalogue.isLoaded && !denial && <Examples topics={catalogue.topics} onPick={run} />}
    </Page>
  );
}
