import { useTranslations } from "next-intl";
import { useAction } from "@/components/data/use-action";
import { PreviewTable } from "@/components/offsets/preview-table";
import { useClusterName } from "@/components/shell/workspace";
import { Amount } from "@/components/ui/amount";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Transaction } from "@/lib/contract/transactions";

export function useTransactionName(): (transaction: Transaction) => string {
  const t = useTranslations("transactions");
  return ({ transactionalId, producerId }) => transactionalId ?? t("producer", { producerId });
}

export function AbortDialog({ transaction, onClose }: { transaction: Transaction; onClose: () => void }) {
  const t = useTranslations();
  const cluster = useClusterName();
  const name = useTransactionName()(transaction);
  const abort = useAction((api) => api.transactions.abort({ cluster, transaction: transaction.id }), {
    success: t("transactions.abort.done"),
    onDone: onClose,
  });
  return (
    <FormDialog
      wide
      title={t("transactions.abort.title", { name })}
      description={t(
        transaction.state === "hung" ? "transactions.abort.hungHint" : "transactions.abort.hint",
      )}
      submitLabel={t("transactions.abort.submit")}
      action={abort}
      confirmName={transaction.transactionalId ?? transaction.producerId}
      onClose={onClose}
    >
      <PreviewTable
        rows={transaction.partitions}
        rowKey={({ topic, partition }) => `${topic} ${partition}`}
        columns={[
          { header: t("topics.topic"), grow: true, cell: ({ topic }) => topic },
          { header: t("topics.partition"), numeric: true, cell: ({ partition }) => partition },
          {
            header: t("transactions.firstOffset"),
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
    </FormDialog>
  );
}
