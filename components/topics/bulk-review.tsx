import { useTranslations } from "next-intl";
import { ConfigValue } from "@/components/configs/config-value";
import { PreviewTable } from "@/components/table/preview-table";
import { Amount } from "@/components/ui/amount";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import type { Inputs, Outputs } from "@/lib/contract";
import { useUnreadText } from "./use-unread-text";

interface BulkReviewProps {
  edit: Inputs["topics"]["updateManyConfigs"];
  plans: Outputs["topics"]["updateManyConfigs"]["items"];
  onBack: () => void;
  onDone: () => void;
}

export function BulkReview({ edit, plans, onBack, onDone }: BulkReviewProps) {
  const t = useTranslations("topics");
  const unreadText = useUnreadText();
  const rows = plans.flatMap(({ topic, changes, dataLoss }) =>
    changes.map((change) => ({ topic, dataLoss, ...change })),
  );
  const losses = plans.flatMap(({ dataLoss }) => dataLoss ?? []);
  type Row = (typeof rows)[number];
  const valueColumn = (side: "before" | "after") => ({
    header: t(`bulk.${side}`),
    cell: (row: Row) => (
      <div className="w-40">
        <ConfigValue name={row.name} value={row[side]} />
      </div>
    ),
  });
  const lossColumn = {
    header: t("bulk.loss"),
    numeric: true,
    from: "medium" as const,
    cell: ({ dataLoss }: Row) =>
      dataLoss && <Amount value={dataLoss.incomplete ? null : dataLoss.records} qualifier="upperBound" />,
  };
  return (
    <ConfirmDialog
      wide
      title={t("bulk.review", { name: rows[0]?.name ?? "", count: rows.length })}
      description={t("bulk.unchanged", { count: plans.length - rows.length })}
      submitLabel={t("bulk.save")}
      danger={false}
      run={(api) => api.topics.updateManyConfigs({ ...edit, topics: rows.map(({ topic }) => topic) })}
      success={t("bulk.done", { count: rows.length })}
      onDone={onDone}
      ready={rows.length > 0}
      confirmName={losses.length > 0 ? edit.cluster : undefined}
      onClose={onBack}
    >
      {losses.length > 0 && (
        <Notice tone="critical" title={t("bulk.deletes", { count: losses.length })}>
          {unreadText([...new Set(losses.flatMap(({ unreadBy }) => unreadBy))].sort())}
        </Notice>
      )}
      {rows.length > 0 && (
        <PreviewTable
          rows={rows.toSorted((a, b) => Number(b.dataLoss !== null) - Number(a.dataLoss !== null))}
          rowKey={(row) => row.topic}
          columns={[
            { header: t("topic"), grow: true, cell: ({ topic }) => <span title={topic}>{topic}</span> },
            { ...valueColumn("before"), from: "medium" },
            valueColumn("after"),
            ...(losses.length > 0 ? [lossColumn] : []),
          ]}
        />
      )}
    </ConfirmDialog>
  );
}
