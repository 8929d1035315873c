import { useState } from "react";
import { focusableWhenOverflowing } from "@/components/ui/scroll-ref";
import { PAGE_SIZE } from "./list-params";
import { Pager } from "./pager";
import { Table, type TableProps } from "./table";

/** The rows of a change, in a dialog. Its page stays out of the address. */
export function PreviewTable<Row>({ rows, ...table }: TableProps<Row, never>) {
  const [page, setPage] = useState(1);
  return (
    <div className="overflow-hidden rounded-lg border">
      <div ref={focusableWhenOverflowing} className="max-h-72 overflow-y-auto -outline-offset-2">
        <Table {...table} rows={rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)} />
      </div>
      <Pager page={page} total={rows.length} onPage={setPage} />
    </div>
  );
}
