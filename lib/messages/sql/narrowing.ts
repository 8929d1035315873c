import type { DuckDBConnection } from "@duckdb/node-api";
import { nodesIn, serialize } from "./sandbox";

/** Both ends count. */
type Span = [least: number, most: number];
const EVERYTHING: Span[] = [[Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY]];

/** Every row that a query can use lies within these. DuckDB still applies its conditions to what is read. */
export type Bounds = Record<"partition" | "offset" | "timestamp", Span[]>;

export const UNBOUNDED: Bounds = { partition: EVERYTHING, offset: EVERYTHING, timestamp: EVERYTHING };

interface Filter {
  filter_type: string;
  comparison_type: string;
  constant: { value?: unknown };
  values: { value?: unknown }[];
  child_filter: Filter;
  child_filters: Filter[];
}

interface PlanNode {
  type?: unknown;
  names: string[];
  column_indexes: { index: number }[];
  function_data?: { table?: string };
  table_filters_by_projection?: boolean;
  table_filters: { filters: { key: number; value: Filter }[] };
}

const overlap = (these: Span[], those: Span[]) =>
  these
    .flatMap(([a, b]) => those.map(([c, d]): Span => [Math.max(a, c), Math.min(b, d)]))
    .filter(([least, most]) => least <= most);

function compared(comparison: string, value: unknown): Span[] {
  if (typeof value !== "number" || !Number.isSafeInteger(value)) return EVERYTHING;
  const spans: Record<string, Span[]> = {
    COMPARE_EQUAL: [[value, value]],
    COMPARE_GREATERTHAN: [[value + 1, Number.POSITIVE_INFINITY]],
    COMPARE_GREATERTHANOREQUALTO: [[value, Number.POSITIVE_INFINITY]],
    COMPARE_LESSTHAN: [[Number.NEGATIVE_INFINITY, value - 1]],
    COMPARE_LESSTHANOREQUALTO: [[Number.NEGATIVE_INFINITY, value]],
  };
  return spans[comparison] ?? EVERYTHING;
}

/** A filter of any other kind narrows nothing, which is slower and as right. */
function spansOf(filter: Filter): Span[] {
  switch (filter.filter_type) {
    case "LEGACY_CONSTANT_COMPARISON":
      return compared(filter.comparison_type, filter.constant.value);
    case "LEGACY_IN_FILTER":
      return filter.values.flatMap(({ value }) => compared("COMPARE_EQUAL", value));
    case "LEGACY_OPTIONAL_FILTER":
      return spansOf(filter.child_filter);
    case "LEGACY_CONJUNCTION_OR":
      return filter.child_filters.flatMap(spansOf);
    case "LEGACY_CONJUNCTION_AND":
      return filter.child_filters.map(spansOf).reduce(overlap, EVERYTHING);
    default:
      return EVERYTHING;
  }
}

function boundsOf({ names, column_indexes, table_filters, table_filters_by_projection }: PlanNode): Bounds {
  const bounds = { ...UNBOUNDED };
  for (const { key, value } of table_filters_by_projection ? table_filters.filters : []) {
    const column = names[column_indexes[key]?.index ?? -1];
    if (column === "partition" || column === "offset" || column === "timestamp")
      bounds[column] = spansOf(value);
  }
  return bounds;
}

/**
 * What a query needs of each table, which must exist. DuckDB hands no filters to a table function, but its plan
 * for plain tables has them, already moved through joins and subqueries, and with their constants worked out.
 */
export async function boundsByTable(connection: DuckDBConnection, sql: string): Promise<Map<string, Bounds>> {
  const found = new Map<string, Bounds>();
  for (const node of nodesIn<PlanNode>(await serialize(connection, "plan", sql))) {
    const table = node.type === "LOGICAL_GET" && node.function_data?.table;
    if (!table) continue;
    const [bounds, other] = [boundsOf(node), found.get(table)];
    const either = (column: keyof Bounds) => [...bounds[column], ...(other?.[column] ?? [])];
    found.set(table, {
      partition: either("partition"),
      offset: either("offset"),
      timestamp: either("timestamp"),
    });
  }
  return found;
}

export const isWithin = (spans: Span[], value: number) =>
  spans.some(([least, most]) => least <= value && value <= most);

/** The one span that covers them all. It is empty, with its ends crossed, when they are none. */
export const hullOf = (spans: Span[]): Span =>
  spans.reduce(
    ([a, b], [c, d]) => [Math.min(a, c), Math.max(b, d)],
    [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY],
  );
