"use client";

import { Bell } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { type Column, Table } from "@/components/table/table";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { ToneIcon } from "@/components/ui/tone";
import { useFormats } from "@/components/ui/use-formats";
import type { Outputs } from "@/lib/contract";
import type { Rule } from "@/lib/contract/alert-rules";
import { AlertsPage } from "./alerts-page";
import { formatFigure } from "./format-figure";
import { Pattern } from "./pattern-field";
import { rulesRead } from "./reads";
import { RowActions } from "./row-actions";
import { RuleDialog } from "./rule-dialog";
import { useRuleName } from "./use-rule-name";

type RuleRow = Outputs["alertRules"]["list"]["items"][number];

export function RuleList() {
  const t = useTranslations();
  const query = useLive(rulesRead);
  const denial = useDenial({ role: "operator" });
  const nameOf = useRuleName();
  const [editing, setEditing] = useState<{ rule?: Rule }>();

  const columns: Column<RuleRow>[] = [
    {
      header: t("alertRules.rule"),
      cell: ({ name }) => (
        <span className="block max-w-72 @max-lg:max-w-32 truncate @max-lg:whitespace-normal font-medium">
          {nameOf(name)}
        </span>
      ),
    },
    {
      header: t("alertRules.condition"),
      grow: true,
      from: "medium",
      cell: (rule) => <ConditionText rule={rule} />,
    },
    { header: t("silences.names"), from: "wide", cell: ({ names }) => <Pattern text={names} /> },
    { header: t("alertRules.clusters"), from: "wide", cell: ({ clusters }) => <Pattern text={clusters} /> },
    {
      header: t("alertRules.severity"),
      from: "medium",
      cell: ({ severity }) => (
        <span className="flex items-center gap-1.5 text-muted">
          <ToneIcon tone={severity} className="size-3.5" />
          {t(`alerts.severities.${severity}`)}
        </span>
      ),
    },
    { header: t("alertRules.state"), cell: (rule) => <RuleState rule={rule} /> },
    {
      header: t("common.actions"),
      hideHeader: true,
      cell: (rule) => (
        <RowActions
          subject="alertRules"
          name={nameOf(rule.name)}
          disabledReason={denial}
          onEdit={() => setEditing({ rule })}
          remove={(api) => api.alertRules.delete({ rule: rule.id })}
        />
      ),
    },
  ];

  return (
    <AlertsPage
      add={{ label: t("alertRules.add"), need: { role: "operator" }, onClick: () => setEditing({}) }}
    >
      <Card className="overflow-hidden">
        <Loaded query={query}>
          {({ items }) =>
            items.length > 0 ? (
              <Table rows={items} rowKey={(rule) => rule.id} columns={columns} />
            ) : (
              <EmptyState icon={Bell} title={t("alertRules.none")}>
                {t("alertRules.noneHint")}
              </EmptyState>
            )
          }
        </Loaded>
      </Card>
      {editing && <RuleDialog rule={editing.rule} onClose={() => setEditing(undefined)} />}
    </AlertsPage>
  );
}

function ConditionText({ rule: { type, threshold, statuses, durationSeconds } }: { rule: Rule }) {
  const t = useTranslations();
  const formats = useFormats();
  const names = statuses.map((status) => t(`lag.statuses.${status}`));
  const condition = t(`alertRules.conditions.${type}`, {
    threshold: formatFigure(type, threshold ?? 0, formats),
    statuses: useFormatter().list(names, { type: "disjunction" }),
  });
  const text =
    durationSeconds > 0
      ? t("alertRules.heldFor", { condition, duration: formats.seconds(durationSeconds) })
      : condition;
  return (
    <span title={text} className="text-muted">
      {text}
    </span>
  );
}

function RuleState({ rule: { enabled, firing, hasChannel } }: { rule: RuleRow }) {
  const t = useTranslations();
  if (!enabled) return <Badge>{t("alertRules.off")}</Badge>;
  return (
    <span className="flex items-center gap-2">
      {firing > 0 ? (
        <Badge tone="critical">{t("alerts.firingCount", { count: firing })}</Badge>
      ) : (
        <Badge tone="good">{t("alertRules.quiet")}</Badge>
      )}
      {!hasChannel && <span className="@max-xl:hidden text-faint text-xs">{t("alertRules.noChannel")}</span>}
    </span>
  );
}
