import { totalmem } from "node:os";
import type { SqlResult } from "@/lib/contract/sql";
import type { FileFormat } from "@/lib/contract/transfers-fields";
import type { Source } from "../source";
import type { packError } from "../thread/protocol";

/** What DuckDB may hold for one query. */
export const MEMORY_BYTES = Math.min(2 ** 30, Math.floor(totalmem() / 4));

export interface TopicSource {
  source: Source;
  partitionCount: number;
  estimatedRows: number;
}

/** With a format, the file goes to standard output. */
export type Order = { sql: string } & ({ limit: number } | { format: FileFormat });

export type Failed = { failure: ReturnType<typeof packError> };

/** The process gets an order, asks for the names in it, gets their sources, and ends with a result. */
export type Reply =
  { names: string[]; defined: string[] } | { result: Omit<SqlResult, "elapsedSeconds"> | null } | Failed;
