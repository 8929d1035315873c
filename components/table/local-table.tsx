import { parseAsString, useQueryStates } from "nuqs";
import { paginate } from "@/lib/contract/paginate";
import type { Sort } from "@/lib/contract/paging";
import { PAGE_SIZE, pageParam } from "./list-params";
import { Pager } from "./pager";
import { Table, type TableProps } from "./table";

interface LocalTableProps<Row, Key extends string> extends Omit<TableProps<Row, Key>, "sort" | "onSort"> {
  /** Prefixes the URL's parameters, since a page may hold several tables. */
  name: string;
  sorters: Record<Key, (row: Row) => string | number | bigint | null>;
  defaultSort: Sort<NoInfer<Key>>;
}

/** A 64-bit value as something that sorts by size. */
export const bySize = (value: string | null) => (value === null ? null : BigInt(value));

/** A table whose rows all came with one answer, so the browser sorts and pages them. */
export function LocalTable<Row, Key extends string>(props: LocalTableProps<Row, Key>) {
  const { name, sorters, defaultSort, rows, ...table } = props;
  const [state, setState] = useQueryStates(
    { sort: parseAsString.withDefault(defaultSort), page: pageParam },
    { urlKeys: { sort: `${name}Sort`, page: `${name}Page` } },
  );
  const sort = Object.hasOwn(sorters, state.sort.replace(/^-/, "")) ? (state.sort as Sort<Key>) : defaultSort;
  const shown = paginate(
    rows,
    { search: "", sort, page: state.page, pageSize: PAGE_SIZE },
    () => "",
    sorters,
  );
  return (
    <>
      <Table {...table} rows={shown.rows} sort={sort} onSort={(next) => setState({ sort: next, page: 1 })} />
      <Pager page={state.page} total={rows.length} onPage={(page) => setState({ page })} />
    </>
  );
}
