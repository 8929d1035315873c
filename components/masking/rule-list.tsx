"use client";

import { EyeOff, Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useDenial } from "@/components/account/use-access";
import { Pattern } from "@/components/alerts/pattern-field";
import { RowActions } from "@/components/alerts/row-actions";
import { Loaded } from "@/components/data/loaded";
import { useLive } from "@/components/data/use-live";
import { SettingsPage } from "@/components/shell/settings-page";
import { type Column, Table } from "@/components/table/table";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { MaskingRule } from "@/lib/contract/masking";
import { rulesRead } from "./reads";
import { RuleDialog } from "./rule-dialog";

export function RuleList() {
  const t = useTranslations("masking");
  const tCommon = useTranslations("common");
  const query = useLive(rulesRead);
  const denial = useDenial({ role: "admin" });
  const [editing, setEditing] = useState<{ rule?: MaskingRule }>();

  const columns: Column<MaskingRule>[] = [
    { header: t("topics"), cell: ({ topics }) => <Pattern text={topics} /> },
    { header: t("clusters"), from: "medium", cell: ({ clusters }) => <Pattern text={clusters || "*"} /> },
    { header: t("part"), cell: ({ part }) => t(`parts.${part}`) },
    {
      header: t("hides"),
      grow: true,
      cell: ({ fields }) =>
        fields ? (
          <code title={fields} className="text-xs">
            {fields}
          </code>
        ) : (
          t("everything")
        ),
    },
    {
      header: tCommon("actions"),
      hideHeader: true,
      cell: (rule) => (
        <RowActions
          subject="masking"
          name={rule.topics}
          disabledReason={denial}
          onEdit={() => setEditing({ rule })}
          remove={(api) => api.masking.delete({ id: rule.id })}
        />
      ),
    },
  ];
  const add = (
    <Button variant="primary" icon={Plus} disabledReason={denial} onClick={() => setEditing({})}>
      {t("add")}
    </Button>
  );
  return (
    <SettingsPage actions={add}>
      <Card className="overflow-hidden">
        <Loaded query={query}>
          {({ items }) =>
            items.length > 0 ? (
              <Table rows={items} rowKey={({ id }) => id} columns={columns} />
            ) : (
              <EmptyState icon={EyeOff} title={t("none")}>
                {t("hint")}
              </EmptyState>
            )
          }
        </Loaded>
      </Card>
      {editing && <RuleDialog rule={editing.rule} onClose={() => setEditing(undefined)} />}
    </SettingsPage>
  );
}
