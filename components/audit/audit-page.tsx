"use client";

import { Download, ScrollText } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useLive } from "@/components/data/use-live";
import { SettingsPage } from "@/components/shell/settings-page";
import { ListCard } from "@/components/table/list-card";
import { Badge } from "@/components/ui/badge";
import { Button, buttonStyle } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import type { AuditEntry, AuditResult } from "@/lib/contract/audit";
import { MAX_AUDIT_EXPORT } from "@/lib/contract/limits";
import { API_PREFIX } from "@/lib/contract/paths";
import { AuditFilters } from "./audit-filters";
import { EntryDetails } from "./entry-details";
import { auditParams, auditRead, filterOf } from "./reads";

/** Each read goes through the whole log. */
const POLL_MS = 30_000;

const TONES: Record<AuditResult, Tone> = {
  done: "good",
  denied: "critical",
  failed: "warning",
  unfinished: "neutral",
};

/** Before a sign-in there is no caller yet, only the name that was given. */
const whoOf = ({ actor, details }: AuditEntry) => actor ?? String(details.username ?? "–");

export function AuditPage() {
  const t = useTranslations("audit");
  const tErrors = useTranslations("errors");
  const [state, setState] = useQueryStates(auditParams);
  const query = useLive(auditRead(state), POLL_MS);

  const tooMany = (query.data?.total ?? 0) > MAX_AUDIT_EXPORT;
  const exports = (["csv", "jsonl"] as const).map((format) => {
    const fields = Object.entries({ ...filterOf(state), format }).map(([key, value]) => [key, String(value)]);
    return tooMany ? (
      <Button
        key={format}
        icon={Download}
        disabledReason={tErrors("AUDIT_EXPORT_TOO_LARGE", { most: MAX_AUDIT_EXPORT })}
      >
        {t(format)}
      </Button>
    ) : (
      <a
        key={format}
        download
        href={`${API_PREFIX}/audit/export?${new URLSearchParams(fields)}`}
        className={buttonStyle()}
      >
        <Download />
        {t(format)}
      </a>
    );
  });

  return (
    <SettingsPage actions={query.data && exports}>
      <ListCard<AuditEntry, "time">
        query={query}
        state={{ ...state, sort: "-time" }}
        onChange={({ sort: _, ...change }) => setState(change)}
        searchLabel={t("search")}
        countLabel={(count) => t("count", { count })}
        filters={<AuditFilters state={state} onChange={setState} />}
        empty={
          <EmptyState icon={ScrollText} title={t("none")}>
            {t("noneHint")}
          </EmptyState>
        }
        rowKey={({ id }) => id}
        columns={[
          { header: t("time"), cell: ({ time }) => <Time value={time} /> },
          {
            header: t("who"),
            from: "medium",
            cell: (entry) => <span className="block max-w-64 truncate">{whoOf(entry)}</span>,
          },
          { header: t("action"), cell: ({ action }) => <span className="font-mono text-xs">{action}</span> },
          {
            header: t("target"),
            grow: true,
            from: "medium",
            cell: ({ cluster, name }) => [cluster, name].filter(Boolean).join(" / "),
          },
          {
            header: t("address"),
            from: "wide",
            cell: ({ address }) => <span className="text-muted">{address}</span>,
          },
          {
            header: t("outcome"),
            cell: ({ result, outcome }) => (
              <Badge tone={TONES[result]} title={outcome ?? t("unfinishedHint")}>
                {t(`results.${result}`)}
              </Badge>
            ),
          },
          { header: t("details"), hideHeader: true, cell: (entry) => <EntryDetails entry={entry} /> },
        ]}
      />
    </SettingsPage>
  );
}
