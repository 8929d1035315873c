import { useTranslations } from "next-intl";
import { useClusterName } from "@/components/shell/workspace";
import { PreviewTable } from "@/components/table/preview-table";
import { PartitionName } from "@/components/topics/partition-name";
import { Amount } from "@/components/ui/amount";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { Transaction } from "@/lib/contract/transactions";

export function useTransactionName(): (transaction: Transaction) => string {
  const t = useTranslations("transactions");
  return ({ transactionalId, producerId }) => transactionalId ?? t("producer", { producerId });
}

export function AbortDialog({ transaction, onClose }: { transaction: Transaction; onClose: () => void }) {
  const t = useTranslations();
  const cluster = useClusterName();
  const name = useTransactionName()(transaction);
  return (
    <ConfirmDialog
      wide
      title={t("transactions.abort.title", { name })}
      description={t(
        transaction.state === "hung" ? "transactions.abort.hungHint" : "transactions.abort.hint",
      )}
      submitLabel={t("transactions.abort.submit")}
      run={(api) => api.transactions.abort({ cluster, transaction: transaction.id })}
      success={t("transactions.abort.done")}
      confirmName={transaction.transactionalId ?? transaction.producerId}
      onClose={onClose}
    >
      <PreviewTable
        rows={transaction.partitions}
        rowKey={({ topic, partition }) => `${topic} ${partition}`}
        columns={[
          { header: t("topics.partition"), grow: true, cell: (row) => <PartitionName {...row} /> },
          {
            header: t("transactions.firstOffset"),
            from: "medium",
            numeric: true,
            cell: (row) => <Amount value={row.firstOffset} unit="offset" />,
          },
          {
            header: t("transactions.heldBack"),
            numeric: true,
            cell: (row) => <Amount value={row.heldBack} />,
          },
        ]}
      />
    </ConfirmDialog>
  );
}
