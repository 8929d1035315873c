import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";

/** A database in memory that has no way out, and whose settings no statement can change. */
export async function openSandbox(memoryBytes: number): Promise<DuckDBConnection> {
  const instance = await DuckDBInstance.create(":memory:", {
    memory_limit: `${memoryBytes}B`,
    // A topic is scanned by one thread anyway, and with more, the one that waits for the result spins.
    threads: "1",
    // What does not fit must fail, not spill messages to the disk.
    temp_directory: "",
    enable_external_access: "false",
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    allow_persistent_secrets: "false",
    // Queries are planned on empty tables. These would conclude that nothing is read, or read it twice.
    disabled_optimizers: "statistics_propagation,late_materialization",
  });
  const connection = await instance.connect();
  await connection.run("SET TimeZone = 'UTC'; SET lock_configuration = true");
  return connection;
}

export const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** DuckDB's parsed form of a statement, or its optimised plan. */
export async function serialize(connection: DuckDBConnection, form: "sql" | "plan", sql: string) {
  const options = form === "plan" ? ", optimize := true" : "";
  const result = await connection.runAndReadAll(`SELECT json_serialize_${form}($1::VARCHAR${options})`, [
    sql,
  ]);
  // JSON has no words for these constants, and nothing here needs their values.
  return JSON.parse(String(result.value(0, 0)).replace(/:-?(Infinity|NaN)\b/gi, ":null"));
}

/** Every object in a tree of JSON, parents first. */
export function nodesIn<Node>(tree: unknown, found: Node[] = []): Node[] {
  if (typeof tree !== "object" || tree === null) return found;
  if (!Array.isArray(tree)) found.push(tree as Node);
  for (const child of Object.values(tree)) nodesIn(child, found);
  return found;
}
