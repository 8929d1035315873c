import {
  BIGINT,
  type DuckDBConnection,
  DuckDBTableFunction,
  INTEGER,
  TIMESTAMPTZ,
  VARCHAR,
} from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import { type Bounds, boundsByTable, UNBOUNDED } from "./narrowing";
import { COLUMNS, type ColumnName, type Page } from "./pages";
import { quoteName } from "./sandbox";
import { nameTables, type Statement } from "./statement";
import { fillVector } from "./vectors";

const TYPES = {
  partition: INTEGER,
  offset: BIGINT,
  timestamp: TIMESTAMPTZ,
  key: VARCHAR,
  value: VARCHAR,
  headers: VARCHAR,
};

export interface TopicTable {
  topic: string;
  /** Helps DuckDB to keep the smaller side of a join in memory. */
  estimatedRows: number;
  /** Starts one pass over the topic. Each call of the result waits for a page; one with no rows is the end. */
  open(columns: ColumnName[], bounds: Bounds): () => Page;
}

interface Pass {
  next: () => Page;
}

function tableFunction(name: string, table: TopicTable, bounds: Bounds) {
  return DuckDBTableFunction.create({
    name,
    supportsProjectionPushdown: true,
    bindFunction(info) {
      for (const column of COLUMNS) info.addResultColumn(column, TYPES[column]);
      info.setCardinality(table.estimatedRows, false);
    },
    initFunction(info) {
      const columns = info.getColumnIndexes().map((index) => COLUMNS[index] ?? "partition");
      info.setInitData({ next: table.open(columns, bounds) } satisfies Pass);
    },
    mainFunction(info, output) {
      const { rows, columns } = (info.getInitData() as Pass).next();
      for (const [index, column] of rows > 0 ? columns.entries() : []) {
        fillVector(duckdb.data_chunk_get_vector(output.chunk, index), column);
      }
      output.rowCount = rows;
    },
  });
}

/**
 * Makes each topic a view that streams its messages, so that a query holds only what it must keep, and a LIMIT
 * ends the read. Gives the SQL to run on them.
 */
export async function attachTopics(connection: DuckDBConnection, statement: Statement, tables: TopicTable[]) {
  const { names, sql } = nameTables(
    statement,
    tables.map(({ topic }) => topic),
  );
  // Within one transaction, now() is the same in the plan and in the run.
  await connection.run("BEGIN");
  const columns = COLUMNS.map((column) => `${quoteName(column)} ${TYPES[column]}`);
  for (const name of names.values()) await connection.run(`CREATE TABLE ${quoteName(name)} (${columns})`);
  const bounds = await boundsByTable(connection, sql);

  for (const [index, table] of tables.entries()) {
    const name = names.get(table.topic) ?? table.topic;
    connection.registerTableFunction(tableFunction(`topic_${index}`, table, bounds.get(name) ?? UNBOUNDED));
    await connection.run(
      `DROP TABLE ${quoteName(name)}; CREATE VIEW ${quoteName(name)} AS FROM topic_${index}()`,
    );
  }
  return sql;
}
