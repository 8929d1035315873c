import { useTranslations } from "next-intl";
import { useState } from "react";
import { PAGE_SIZE } from "@/components/table/list-params";
import { Pager } from "@/components/table/pager";
import { Table } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { formatBytes, formatExact, type Numeric } from "@/lib/contract/format";
import type { Plan } from "@/lib/contract/reassignments";
import { Change, moveKey, useMoveColumns } from "./move-columns";

type BrokerLoad = Plan["brokers"][number];

const lacksRoom = ({ before, after, freeBytes }: BrokerLoad) =>
  freeBytes !== null && Number(after.sizeBytes) - Number(before.sizeBytes) > Number(freeBytes);

/** What cannot move, each broker before and after, and the moves themselves. */
export function PlanPreview({ plan: { moves, brokers, stuck, partial } }: { plan: Plan }) {
  const t = useTranslations();
  const [page, setPage] = useState(1);
  const columns = useMoveColumns();
  const change = (
    header: string,
    figure: keyof BrokerLoad["before"],
    format: (value: Numeric) => string,
  ) => ({
    header,
    numeric: true,
    cell: ({ before, after }: BrokerLoad) => (
      <Change before={format(before[figure])} after={format(after[figure])} />
    ),
  });
  return (
    <>
      {stuck.map(({ cause, partitions, topics }) => (
        <Notice key={cause} tone="warning">
          {t(`reassignments.stuck.${cause}`, { count: partitions, topics: topics.join(", ") })}
        </Notice>
      ))}
      {brokers.filter(lacksRoom).map(({ id }) => (
        <Notice key={id} tone="critical">
          {t("reassignments.noRoom", { id: String(id) })}
        </Notice>
      ))}
      {partial && <Notice tone="info">{t("reassignments.partial")}</Notice>}
      <Card className="max-h-52 overflow-y-auto">
        <Table
          rows={brokers}
          rowKey={({ id }) => id}
          columns={[
            {
              header: t("brokers.broker"),
              grow: true,
              cell: ({ id }) => t("brokers.name", { id: String(id) }),
            },
            change(t("brokers.replicas"), "replicas", formatExact),
            change(t("reassignments.preferredLeaders"), "preferredLeaders", formatExact),
            change(t("topics.size"), "sizeBytes", formatBytes),
          ]}
        />
      </Card>
      {moves.length > 0 && (
        <Card className="max-h-52 overflow-y-auto">
          <Table<Plan["moves"][number]>
            rows={moves.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
            rowKey={moveKey}
            columns={[
              ...columns,
              {
                header: t("reassignments.toCopy"),
                numeric: true,
                cell: ({ bytes }) => <Amount value={bytes} unit="bytes" />,
              },
            ]}
          />
          <Pager page={page} total={moves.length} onPage={setPage} />
        </Card>
      )}
    </>
  );
}
