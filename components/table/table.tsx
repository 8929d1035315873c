import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { focusableWhenOverflowing } from "@/components/ui/scroll-ref";
import type { Sort } from "@/lib/contract/paging";

export interface Column<Row, Key extends string = never> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** What the figure means, shown on hover. */
  meaning?: string;
  /** Right-aligned, and sorted largest first on the first click. */
  numeric?: boolean;
  sort?: Key;
  /** Sorted descending on the first click, though it is no number. */
  worstFirst?: boolean;
  /** Left out of a table narrower than this. */
  from?: keyof typeof SHOWN_FROM;
  /** Takes the spare width, and cuts off what is longer. */
  grow?: boolean;
  /** For buttons, whose header only a screen reader needs. */
  hideHeader?: boolean;
}

const SHOWN_FROM = { medium: "@max-lg:hidden", wide: "@max-4xl:hidden" };

export interface TableProps<Row, Key extends string> {
  columns: Column<Row, Key>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string | number;
  sort?: Sort<Key>;
  onSort?: (sort: Sort<Key>) => void;
}

function cellStyle(column: Column<never, string>): string {
  return clsx(
    "whitespace-nowrap @lg:px-3 px-1.5 first:pl-4 last:pr-4",
    column.numeric ? "text-right" : "text-left",
    column.from && SHOWN_FROM[column.from],
    column.grow && "w-full @lg:min-w-32 min-w-28 max-w-0 truncate",
  );
}

export function Table<Row, Key extends string = never>(props: TableProps<Row, Key>) {
  const { columns, rows, rowKey, sort, onSort } = props;
  return (
    <div
      ref={focusableWhenOverflowing}
      className="@container relative overflow-x-auto not-first:border-t -outline-offset-2"
    >
      <table className="w-full">
        <thead className="bg-subtle text-muted text-xs">
          <tr>
            {columns.map((column) => (
              <Header key={column.header} column={column} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} className="border-t hover:bg-subtle">
              {columns.map((column) => (
                <td key={column.header} className={clsx("h-10 py-1", cellStyle(column))}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

type HeaderProps<Key extends string> = { column: Column<never, Key> } & Pick<
  TableProps<never, Key>,
  "sort" | "onSort"
>;

function Header<Key extends string>({ column, sort, onSort }: HeaderProps<Key>) {
  const key = column.sort;
  const order = key && sort === key ? "ascending" : key && sort === `-${key}` ? "descending" : undefined;
  const Arrow = order === "ascending" ? ArrowUp : ArrowDown;
  const descendNext = order ? order === "ascending" : column.numeric || column.worstFirst;
  return (
    <th
      scope="col"
      aria-sort={order}
      title={column.meaning}
      className={clsx("h-8 font-medium", cellStyle(column))}
    >
      {key && onSort ? (
        <button
          type="button"
          onClick={() => onSort(descendNext ? `-${key}` : key)}
          className={clsx(
            "flex items-center gap-1 rounded-xs hover:text-ink",
            column.numeric && "ml-auto flex-row-reverse",
            order && "text-ink",
          )}
        >
          {column.header}
          {order && <Arrow className="size-3" />}
        </button>
      ) : (
        <span className={clsx(column.hideHeader && "sr-only")}>{column.header}</span>
      )}
    </th>
  );
}
