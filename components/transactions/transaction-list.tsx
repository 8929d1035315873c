"use client";

import { ArrowLeftRight, Ban } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useOwnObstacle } from "@/components/connections/use-obstacle";
import { useLive, usePollMs } from "@/components/data/use-live";
import { NameLink } from "@/components/shell/name-link";
import { Page } from "@/components/shell/page";
import { useClusterName } from "@/components/shell/workspace";
import { ListCard } from "@/components/table/list-card";
import { Amount } from "@/components/ui/amount";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import type { Tone } from "@/components/ui/tone";
import type { Transaction } from "@/lib/contract/transactions";
import { AbortDialog, useTransactionName } from "./abort-dialog";
import { transactionListParams, transactionsRead } from "./reads";

const TONES: Record<Transaction["state"], Tone> = {
  open: "info",
  committing: "neutral",
  aborting: "neutral",
  hung: "critical",
  unconfirmed: "warning",
};

function BlockedPartitions({ partitions }: Transaction) {
  const t = useTranslations("transactions");
  const [first] = partitions;
  if (!first) return null;
  const own = partitions.filter(({ topic }) => topic === first.topic).map(({ partition }) => partition);
  const others = new Set(partitions.map(({ topic }) => topic)).size - 1;
  return (
    <NameLink kind="topic" name={first.topic}>
      <span className="truncate text-muted">
        {t("places", { count: own.length, numbers: own.join(", "), others })}
      </span>
    </NameLink>
  );
}

export function TransactionList() {
  const t = useTranslations("transactions");
  const errors = useTranslations("errors");
  const nameOf = useTransactionName();
  const [state, setState] = useQueryStates(transactionListParams);
  // Each read asks every partition, so it comes no more often than a sample.
  const query = useLive(transactionsRead(useClusterName(), state), 2 * usePollMs());
  const [aborting, setAborting] = useState<Transaction>();
  const ownObstacle = useOwnObstacle("operator");

  function obstacleOf({ state }: Transaction) {
    if (ownObstacle || state === "open" || state === "hung") return ownObstacle;
    return errors(state === "unconfirmed" ? "TRANSACTION_UNCONFIRMED" : "TRANSACTION_ENDING");
  }

  return (
    <Page title={t("title")}>
      {query.data?.partial && <Notice tone="warning">{t("partial")}</Notice>}
      <ListCard
        query={query}
        state={state}
        onChange={setState}
        searchLabel={t("search")}
        countLabel={(count) => t("count", { count })}
        empty={
          <EmptyState icon={ArrowLeftRight} title={t("none")}>
            {t("noneHint")}
          </EmptyState>
        }
        rowKey={({ id }) => id}
        columns={[
          {
            header: t("transactionalId"),
            sort: "name",
            cell: (row) => (
              <span title={nameOf(row)} className="block max-w-80 truncate font-medium">
                {nameOf(row)}
              </span>
            ),
          },
          {
            header: t("state"),
            cell: ({ state }) => (
              <Badge tone={TONES[state]} title={t(`meanings.${state}`)}>
                {t(`states.${state}`)}
              </Badge>
            ),
          },
          { header: t("blocks"), grow: true, from: "medium", cell: (row) => <BlockedPartitions {...row} /> },
          {
            header: t("heldBack"),
            meaning: t("heldBackMeaning"),
            sort: "heldBack",
            numeric: true,
            from: "medium",
            cell: (row) => <Amount value={row.heldBack} />,
          },
          {
            header: t("age"),
            sort: "age",
            numeric: true,
            cell: (row) => (
              <Amount
                value={row.ageSeconds}
                unit="seconds"
                qualifier={row.timeoutSeconds === null && "estimate"}
              />
            ),
          },
          {
            header: t("timeout"),
            numeric: true,
            from: "wide",
            cell: (row) => <Amount value={row.timeoutSeconds} unit="seconds" />,
          },
          {
            header: t("abort.action"),
            hideHeader: true,
            cell: (row) => (
              <Button
                variant="ghost"
                icon={Ban}
                disabledReason={obstacleOf(row)}
                onClick={() => setAborting(row)}
              >
                {t("abort.action")}
              </Button>
            ),
          },
        ]}
      />
      {aborting && <AbortDialog transaction={aborting} onClose={() => setAborting(undefined)} />}
    </Page>
  );
}
