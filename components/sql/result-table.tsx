import { useTranslations } from "next-intl";
import { useState } from "react";
import { PAGE_SIZE } from "@/components/table/list-params";
import { Pager } from "@/components/table/pager";
import { Table } from "@/components/table/table";
import { Time } from "@/components/ui/time";
import type { SqlResult } from "@/lib/contract/sql";

/** More would be slow to lay out. An export has the whole cell. */
const SHOWN_CHARACTERS = 2_000;

export const cellText = (cell: unknown) => (typeof cell === "string" ? cell : JSON.stringify(cell));

function Cell({ value, isTime }: { value: unknown; isTime: boolean }) {
  const t = useTranslations("sql");
  if (value === null) return <i className="text-faint">{t("null")}</i>;
  const text = cellText(value);
  // A date is in no zone, and "infinity" is no time.
  if (isTime && /^\d{4}-.*Z$/.test(text)) return <Time value={Date.parse(text)} style="millisecond" />;
  const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  return (
    <span title={shown} className="inline-block max-w-xl truncate align-middle font-mono text-xs">
      {shown}
    </span>
  );
}

export function ResultTable({ columns, rows }: Pick<SqlResult, "columns" | "rows">) {
  const [page, setPage] = useState(1);
  return (
    <>
      <Table
        columns={columns.map(({ name, type, kind }, index) => ({
          header: name,
          meaning: type,
          numeric: kind === "number",
          cell: (row: number) => <Cell value={rows[row]?.[index]} isTime={kind === "time"} />,
        }))}
        rows={[...rows.keys()].slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
        rowKey={(row) => row}
      />
      <Pager page={page} total={rows.length} onPage={setPage} />
    </>
  );
}
