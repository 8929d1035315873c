import type { DuckDBConnection } from "@duckdb/node-api";
import { refusal } from "@/lib/contract/errors";
import { nodesIn, quoteName, serialize } from "./sandbox";

/** These only compute. The rest read files, show settings or run other statements. */
const TABLE_FUNCTIONS = ["range", "generate_series", "unnest", "json_each", "json_tree"];
const READING_NODES = /^(SELECT|SET_OPERATION|RECURSIVE_CTE|CTE)_NODE$/;
const NAME = /^(?:"(?:[^"]|"")*"|'[^']*'|[\w$]+)(?:\s*\.\s*(?:"(?:[^"]|"")*"|[\w$]+))*/;

interface Node {
  type?: unknown;
  query?: unknown;
  query_location: number;
  qualified_name: { path: string[] };
  function: { function_name: string };
  cte_map?: { map: { key: string }[] };
}

export interface Statement {
  sql: string;
  /** What it reads from, with dots joined again, and where each name starts in the bytes of `sql`. */
  tables: { name: string; at: number; isDotted: boolean }[];
  /** The names that its WITH clauses define, in lower case. */
  defined: string[];
}

/** DuckDB counts positions in bytes. */
function replaceAt(sql: string, edits: { at: number; old: RegExp; text: string }[]): string {
  let bytes = Buffer.from(sql);
  for (const { at, old, text } of edits.toSorted((a, b) => b.at - a.at)) {
    const rest = bytes.toString("utf8", at).replace(old, () => text);
    bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(rest)]);
  }
  return bytes.toString();
}

/** OFFSET is a reserved word, yet everyone writes the column without quotes. The clause has a number after it. */
async function quoteOffsets(connection: DuckDBConnection, sql: string): Promise<string> {
  const result = await connection.runAndReadAll("FROM sql_tokenize($1)", [sql]);
  const tokens = (result.getRows() as [number, string, string][]).filter(([, kind]) => kind !== "COMMENT");
  const columns = tokens.filter(
    ([, kind, word], index) =>
      kind === "KEYWORD" && word.toLowerCase() === "offset" && !/^[\d(]/.test(tokens[index + 1]?.[2] ?? ""),
  );
  return replaceAt(
    sql,
    columns.map(([at]) => ({ at, old: /^offset/i, text: '"offset"' })),
  );
}

/** Refuses all but one statement that only reads. */
export async function parseStatement(connection: DuckDBConnection, typed: string): Promise<Statement> {
  const sql = await quoteOffsets(connection, typed);
  const parsed = await serialize(connection, "sql", sql);
  // The parser's own error shows the place.
  if (parsed.error_type === "parser") await connection.extractStatements(sql);
  if (parsed.statements?.length !== 1) throw refusal("SQL_NOT_A_QUERY");

  const statement: Statement = { sql, tables: [], defined: [] };
  for (const node of nodesIn<Node>(parsed)) {
    const type = typeof node.type === "string" ? node.type : "";
    if (type.endsWith("_NODE") && !READING_NODES.test(type)) throw refusal("SQL_NOT_A_QUERY");
    // SHOW TABLES would answer that there are none.
    if (type === "SHOW_REF" && !node.query) throw refusal("SQL_NOT_A_QUERY");
    for (const { key } of node.cte_map?.map ?? []) statement.defined.push(key.toLowerCase());
    if (type === "BASE_TABLE") {
      const { path } = node.qualified_name;
      statement.tables.push({ name: path.join("."), at: node.query_location, isDotted: path.length > 1 });
    }
    if (type === "TABLE_FUNCTION" && !TABLE_FUNCTIONS.includes(node.function.function_name)) {
      throw refusal("SQL_FUNCTION_REFUSED", { name: node.function.function_name });
    }
  }
  return statement;
}

/**
 * Gives each topic a table, and the statement that uses them. DuckDB takes a dot for a schema's end and ignores
 * letter case, so such names are written anew.
 */
export function nameTables({ sql, tables }: Statement, topics: string[]) {
  const names = new Map<string, string>();
  for (const [index, topic] of topics.entries()) {
    const isTaken = topics.slice(0, index).some((other) => other.toLowerCase() === topic.toLowerCase());
    names.set(topic, isTaken ? `${topic}#${index}` : topic);
  }
  const edits = tables.flatMap(({ name, at, isDotted }) => {
    const table = names.get(name);
    return table && (isDotted || table !== name) ? [{ at, old: NAME, text: quoteName(table) }] : [];
  });
  return { names, sql: replaceAt(sql, edits) };
}
