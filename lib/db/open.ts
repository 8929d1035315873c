import { join } from "node:path";
import type { Database } from "./database";

export interface DatabaseOptions {
  dataDir: string;
  /** `mysql://…` or `file:PATH`; by default a SQLite file in the data folder. */
  url?: string;
  onAvailability?: (available: boolean) => void;
}

/** Connects and migrates, loading only the driver in use. */
export async function openDatabase({ dataDir, url, onAvailability }: DatabaseOptions): Promise<Database> {
  if (url && /^(mysql|mariadb):\/\//.test(url)) {
    return (await import("./mysql")).openMysql(url, onAvailability);
  }
  if (url && !url.startsWith("file:")) throw new Error("DATABASE_URL must start with mysql:// or file:");
  return (await import("./sqlite")).openSqlite(url?.slice("file:".length) || join(dataDir, "osprey.db"));
}
