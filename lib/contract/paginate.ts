import { firstInOrder } from "./first-in-order";
import type { Sort } from "./paging";

type SortValue = string | number | bigint | null;

interface ListInput<Key extends string> {
  search: string;
  sort: Sort<Key>;
  page: number;
  pageSize: number;
}

/** Of the names that hold a search, the shortest is the nearest, and an exact match comes first. */
export const byRelevance = ({ name }: { name: string }) => name.length;

/**
 * Searches by name, sorts and cuts out one page. Rows can be indexes into a snapshot's arrays,
 * so that objects are made only for the page. Unknown values (null, NaN) come last, and ties go by name.
 */
export function paginate<Row, Key extends string>(
  rows: Iterable<Row>,
  { search, sort, page, pageSize }: ListInput<Key>,
  nameOf: (row: Row) => string,
  sortValues: Record<Key, (row: Row) => SortValue>,
): { rows: Row[]; total: number } {
  const needle = search.trim().toLowerCase();
  const direction = sort.startsWith("-") ? -1 : 1;
  const sortValueOf = sortValues[sort.replace(/^-/, "") as Key];

  const matches: { row: Row; name: string; value: SortValue }[] = [];
  for (const row of rows) {
    const name = nameOf(row);
    if (needle && !name.toLowerCase().includes(needle)) continue;
    const value = sortValueOf(row);
    matches.push({ row, name, value: Number.isNaN(value) ? null : value });
  }
  const first = firstInOrder(matches, page * pageSize, (a, b) => {
    if (a.value === b.value) return a.name < b.name ? -1 : Number(a.name > b.name);
    if (a.value === null || b.value === null) return a.value === null ? 1 : -1;
    return a.value < b.value ? -direction : direction;
  });

  return { rows: first.slice((page - 1) * pageSize).map(({ row }) => row), total: matches.length };
}
