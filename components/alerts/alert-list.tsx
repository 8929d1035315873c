"use client";

import { BellOff, CircleCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { useReasonText } from "@/components/groups/status";
import { Pager } from "@/components/table/pager";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardNote } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { RICH_TAGS } from "@/components/ui/rich-text";
import { Time } from "@/components/ui/time";
import { ToneIcon } from "@/components/ui/tone";
import { useFormats } from "@/components/ui/use-formats";
import { needOfAlert } from "@/lib/contract/alert-access";
import type { Alert } from "@/lib/contract/alerts";
import { STATUS_OF_REASON } from "@/lib/contract/groups-status";
import { AlertsPage } from "./alerts-page";
import { formatFigure } from "./format-figure";
import { alertPageParams, alertsRead } from "./reads";
import { SilenceDialog } from "./silence-dialog";
import { NoChannelNotice } from "./summary";
import { useRuleName } from "./use-rule-name";

export function AlertList() {
  const t = useTranslations("alerts");
  const [silencing, setSilencing] = useState<Alert>();
  return (
    <AlertsPage>
      <NoChannelNotice />
      <AlertCard
        state="firing"
        empty={
          <EmptyState icon={CircleCheck} title={t("noneFiring")}>
            {t("noneFiringHint")}
          </EmptyState>
        }
        action={(alert) =>
          alert.silenced ? (
            <Badge icon={BellOff}>{t("silenced")}</Badge>
          ) : (
            <SilenceButton alert={alert} onClick={() => setSilencing(alert)} />
          )
        }
      />
      <AlertCard state="resolved" empty={<CardNote>{t("nonePast")}</CardNote>} />
      {silencing && <SilenceDialog alert={silencing} onClose={() => setSilencing(undefined)} />}
    </AlertsPage>
  );
}

function SilenceButton({ alert, onClick }: { alert: Alert; onClick: () => void }) {
  const t = useTranslations("alerts");
  const denial = useDenial({ ...needOfAlert(alert), role: "operator" });
  return (
    <Button variant="ghost" icon={BellOff} disabledReason={denial} onClick={onClick}>
      {t("silence")}
    </Button>
  );
}

interface AlertCardProps {
  state: "firing" | "resolved";
  empty: ReactNode;
  action?: (alert: Alert & { silenced: boolean }) => ReactNode;
}

function AlertCard({ state, empty, action }: AlertCardProps) {
  const t = useTranslations("alerts");
  const [pages, setPages] = useQueryStates(alertPageParams);
  const query = useLive(alertsRead(state, pages[state]));
  return (
    <Card title={t(state === "firing" ? "firing" : "past")} className="overflow-hidden">
      <Loaded query={query}>
        {({ items, total }) => (
          <>
            {total === 0 && empty}
            <ul>
              {items.map((alert) => (
                <li key={alert.id} className="flex items-center gap-3 border-t px-4 py-2.5">
                  <AlertSummary alert={alert} />
                  {action?.(alert)}
                </li>
              ))}
            </ul>
            <Pager page={pages[state]} total={total} onPage={(page) => setPages({ [state]: page })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function AlertSummary({ alert }: { alert: Alert }) {
  const t = useTranslations("alerts");
  const formats = useFormats();
  const tLag = useTranslations("lag");
  const nameOf = useRuleName();
  const reasonText = useReasonText();
  const { type, name, cluster, value, reason, firedAt, resolvedAt, ending } = alert;
  const text = t.rich(`texts.${type}`, {
    ...RICH_TAGS,
    name: name || cluster,
    cluster,
    count: value,
    value: formatFigure(type, value, formats),
    status: tLag(`verbs.${reason ? STATUS_OF_REASON[reason.code] : "unknown"}`),
    reason: reason ? reasonText(reason) : "",
  });
  return (
    <>
      <ToneIcon
        tone={ending === null ? alert.severity : ending === "recovered" ? "good" : "neutral"}
        className="mt-0.5 self-start"
      />
      <div className="wrap-anywhere min-w-0 flex-1">
        <Link href={alert.path} className="link text-muted">
          {text}
        </Link>
        <p className="mt-0.5 text-faint text-xs">
          {t(`severities.${alert.severity}`)} · {t("origin", { rule: nameOf(alert.ruleName), cluster })} ·{" "}
          {t.rich("firedAt", { time: () => <Time value={firedAt} /> })}
          {resolvedAt !== null &&
            ` · ${t(`endings.${ending ?? "recovered"}`, { duration: formats.duration(resolvedAt - firedAt) })}`}
        </p>
      </div>
    </>
  );
}
