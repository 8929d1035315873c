import type { UseQueryResult } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { Sort } from "@/lib/contract/paging";
import { Pager } from "./pager";
import { SearchBox } from "./search-box";
import { Table, type TableProps } from "./table";

interface ListState<Key extends string> {
  search: string;
  sort: Sort<Key>;
  page: number;
}

interface ListCardProps<Row, Key extends string> extends Pick<TableProps<Row, Key>, "columns" | "rowKey"> {
  query: UseQueryResult<{ items: Row[]; total: number }>;
  state: ListState<Key>;
  onChange: (change: Partial<ListState<Key>>) => void;
  searchLabel: string;
  countLabel: (total: number) => string;
  filters?: ReactNode;
  /** Shown when there is nothing, searched for or not. */
  empty: ReactNode;
}

/** A list that the server searches, sorts and pages. */
export function ListCard<Row, Key extends string>(props: ListCardProps<Row, Key>) {
  const { query, state, onChange } = props;
  return (
    <Card className="overflow-hidden">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
        <SearchBox
          label={props.searchLabel}
          value={state.search}
          onChange={(search) => onChange({ search, page: 1 })}
        />
        {props.filters}
        {query.data && (
          <span className="ml-auto text-faint text-xs">{props.countLabel(query.data.total)}</span>
        )}
      </div>
      <Loaded query={query}>
        {({ items, total }) => (
          <>
            {total > 0 ? (
              <Table
                columns={props.columns}
                rows={items}
                rowKey={props.rowKey}
                sort={state.sort}
                onSort={(sort) => onChange({ sort, page: 1 })}
              />
            ) : (
              <div className="border-t">{state.search ? <NoMatch search={state.search} /> : props.empty}</div>
            )}
            <Pager page={state.page} total={total} onPage={(page) => onChange({ page })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function NoMatch({ search }: { search: string }) {
  const t = useTranslations("table");
  return (
    <EmptyState icon={SearchX} title={t("noMatch", { search })}>
      {t("noMatchHint")}
    </EmptyState>
  );
}
