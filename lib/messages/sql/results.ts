import {
  type DuckDBResult,
  type DuckDBType,
  DuckDBTypeId,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";
import type { SqlColumn, SqlResult } from "@/lib/contract/sql";
import type { FileFormat } from "@/lib/contract/transfers-fields";
import { CSV_START, toCsvRows } from "../transfer/csv";

/** Of an answer that goes to a page. */
const MAX_RESULT_CHARACTERS = 16 * 2 ** 20;

const NUMBER = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL|BIGNUM)$/;
const TIME = /^(TIMESTAMP|DATE$)/;

const KINDS = new Map(
  Object.entries(DuckDBTypeId).map(([name, id]): [unknown, SqlColumn["kind"]] => [
    id,
    NUMBER.test(name) ? "number" : TIME.test(name) ? "time" : "other",
  ]),
);

const kindOf = ({ typeId }: DuckDBType) => KINDS.get(typeId) ?? "other";

/** The library's JSON, with times in ISO 8601 and intervals as DuckDB writes them. The process runs in UTC. */
const toJson: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (value === null) return null;
  if (type.typeId === DuckDBTypeId.INTERVAL) return String(value);
  if (kindOf(type) === "time") return String(value).replace(/^(\S+) ([\d:.]+)(\+00)?$/, "$1T$2Z");
  return JsonDuckDBValueConverter(value, type, converter);
};

function columnsOf(result: DuckDBResult): SqlColumn[] {
  return result.deduplicatedColumnNames().map((name, index) => {
    const type = result.columnType(index);
    return { name, type: type.alias ?? String(type), kind: kindOf(type) };
  });
}

export async function firstRows(
  result: DuckDBResult,
  limit: number,
): Promise<Pick<SqlResult, "columns" | "rows" | "partial">> {
  const columns = columnsOf(result);
  const rows: Json[][] = [];
  let characters = 0;
  for await (const chunk of result) {
    for (let index = 0; index < chunk.rowCount; index++) {
      if (rows.length === limit || characters > MAX_RESULT_CHARACTERS)
        return { columns, rows, partial: true };
      const row = chunk.convertRowValues(index, toJson);
      characters += JSON.stringify(row).length;
      rows.push(row);
    }
  }
  return { columns, rows, partial: false };
}

/** In a file, a 64-bit number is a number with every digit. */
function jsonCell(cell: Json, { kind }: SqlColumn): string {
  return kind === "number" && typeof cell === "string" && /^-?\d/.test(cell) ? cell : JSON.stringify(cell);
}

/** A query can make lines that an import takes, so those from a masked topic bear the mark that it refuses. */
export async function* asFile(
  result: DuckDBResult,
  format: FileFormat,
  isMasked = false,
): AsyncGenerator<string> {
  const columns = columnsOf(result);
  const labels = columns.map(({ name }) => `${JSON.stringify(name)}:`);
  const mark = isMasked ? ',"masked":true' : "";
  const line = (row: Json[]) =>
    `{${columns.map((column, index) => labels[index] + jsonCell(row[index] ?? null, column))}${mark}}\n`;
  let start = format === "csv" ? CSV_START + toCsvRows([columns.map(({ name }) => name)]) : "";
  for await (const rows of result.yieldConvertedRows(toJson)) {
    yield start + (format === "csv" ? toCsvRows(rows) : rows.map(line).join(""));
    start = "";
  }
  yield start;
}
