import { useTranslations } from "next-intl";
import { Table } from "@/components/table/table";
import { Amount } from "@/components/ui/amount";
import { Link } from "@/components/ui/link";
import { focusableWhenOverflowing } from "@/components/ui/scroll-ref";
import { formatExact } from "@/lib/contract/format";
import { pathsOf } from "@/lib/contract/paths";
import type { Report } from "@/lib/contract/transfers-fields";

type Row = Report["partitions"][number];

/** Where the messages landed, with links to the first and the last in each partition. */
export function ReportTable({ cluster, topic, report }: { cluster: string; topic: string; report: Report }) {
  const t = useTranslations("transfers.report");
  const offset = (name: "firstOffset" | "lastOffset") => ({
    header: t(name),
    numeric: true,
    cell: (row: Row) => (
      <Link className="link" href={pathsOf(cluster).message(topic, row.partition, row[name])}>
        {formatExact(row[name])}
      </Link>
    ),
  });
  return (
    <div ref={focusableWhenOverflowing} className="max-h-64 overflow-y-auto rounded-md border">
      <Table
        rows={report.partitions}
        rowKey={({ partition }) => partition}
        columns={[
          { header: t("partition"), cell: ({ partition }) => partition },
          { header: t("count"), numeric: true, cell: ({ count }) => <Amount value={count} unit="offset" /> },
          offset("firstOffset"),
          offset("lastOffset"),
        ]}
      />
    </div>
  );
}
