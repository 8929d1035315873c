"use client";

import { BellOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useLive } from "@/components/data/use-live";
import { Table } from "@/components/table/table";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import { needOfPatterns } from "@/lib/contract/alert-access";
import type { RuleType } from "@/lib/contract/alert-types";
import type { Silence } from "@/lib/contract/alerts";
import { AlertsPage } from "./alerts-page";
import { Pattern } from "./pattern-field";
import { rulesRead, silencesRead } from "./reads";
import { SilenceDialog } from "./silence-dialog";
import { useRuleName } from "./use-rule-name";

export function SilenceList() {
  const t = useTranslations("silences");
  const query = useLive(silencesRead);
  const [adding, setAdding] = useState(false);
  return (
    <AlertsPage
      add={{ label: t("add"), need: { role: "operator", anyPart: true }, onClick: () => setAdding(true) }}
    >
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

function EndButton({ silence, type }: { silence: Silence; type: RuleType | undefined }) {
  const t = useTranslations("silences");
  const denial = useDenial({ ...needOfPatterns(silence, type), role: "operator" });
  const end = useAction((api) => api.silences.delete({ silence: silence.id }), {
    success: t("ended"),
    toastErrors: true,
  });
  return (
    <Button variant="ghost" disabledReason={denial} onClick={() => end.mutate()}>
      {t("end")}
    </Button>
  );
}

function SilenceTable({ silences }: { silences: Silence[] }) {
  const t = useTranslations();
  const nameOf = useRuleName();
  const rules = useLive(rulesRead, false).data?.items;
  const ruleName = ({ ruleId }: Silence) =>
    ruleId === null ? t("silences.everyRule") : nameOf(rules?.find(({ id }) => id === ruleId)?.name ?? "–");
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
        {
          header: t("alertRules.clusters"),
          from: "medium",
          cell: ({ clusters }) => <Pattern text={clusters} />,
        },
        {
          header: t("silences.comment"),
          grow: true,
          from: "medium",
          cell: ({ comment }) => <span title={comment}>{comment}</span>,
        },
        { header: t("silences.by"), from: "wide", cell: ({ createdBy }) => createdBy },
        { header: t("silences.ends"), cell: ({ endsAt }) => <Time value={endsAt} style="dayMinute" /> },
        {
          header: t("common.actions"),
          hideHeader: true,
          cell: (silence) => (
            <EndButton silence={silence} type={rules?.find(({ id }) => id === silence.ruleId)?.type} />
          ),
        },
      ]}
    />
  );
}
