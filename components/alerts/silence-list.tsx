"use client";

import { BellOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { useMissingRole } from "@/components/shell/workspace";
import { Table } from "@/components/table/table";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import type { Silence } from "@/lib/contract/alerts";
import { AlertsPage } from "./alerts-page";
import { Pattern } from "./pattern-field";
import { rulesRead, silencesRead } from "./reads";
import { SilenceDialog } from "./silence-dialog";

export function SilenceList() {
  const t = useTranslations("silences");
  const query = useLive(silencesRead);
  const [adding, setAdding] = useState(false);
  return (
    <AlertsPage add={{ label: t("add"), role: "operator", onClick: () => setAdding(true) }}>
      <Card className="overflow-hidden">
        <Loaded query={query}>
          {({ items }) =>
            items.length > 0 ? (
              <SilenceTable silences={items} />
            ) : (
              <EmptyState icon={BellOff} title={t("none")}>
                {t("noneHint")}
              </EmptyState>
            )
          }
        </Loaded>
      </Card>
      {adding && <SilenceDialog onClose={() => setAdding(false)} />}
    </AlertsPage>
  );
}

function SilenceTable({ silences }: { silences: Silence[] }) {
  const t = useTranslations();
  const rules = useLive(rulesRead, false).data?.items;
  const missingRole = useMissingRole("operator");
  const end = useAction((api, silence: string) => api.silences.delete({ silence }), {
    success: t("silences.ended"),
    toastErrors: true,
  });
  const ruleName = ({ ruleId }: Silence) =>
    ruleId === null ? t("silences.everyRule") : (rules?.find(({ id }) => id === ruleId)?.name ?? "–");
  return (
    <Table
      rows={silences}
      rowKey={(silence) => silence.id}
      columns={[
        {
          header: t("silences.rule"),
          cell: (silence) => <span className="font-medium">{ruleName(silence)}</span>,
        },
        { header: t("silences.names"), cell: ({ names }) => <Pattern text={names} /> },
        { header: t("alertRules.clusters"), cell: ({ clusters }) => <Pattern text={clusters} /> },
        {
          header: t("silences.comment"),
          grow: true,
          cell: ({ comment }) => <span title={comment}>{comment}</span>,
        },
        { header: t("silences.by"), from: "wide", cell: ({ createdBy }) => createdBy },
        { header: t("silences.ends"), cell: ({ endsAt }) => <Time value={endsAt} style="dayMinute" /> },
        {
          header: t("common.actions"),
          hideHeader: true,
          cell: ({ id }) => (
            <Button variant="ghost" disabledReason={missingRole} onClick={() => end.mutate(id)}>
              {t("silences.end")}
            </Button>
          ),
        },
      ]}
    />
  );
}
