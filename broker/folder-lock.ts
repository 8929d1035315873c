import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { StartError } from "./start-error";

/**
 * Creates the folder and keeps other processes out of it until the returned function is called. The lock is an
 * exclusive transaction on an empty SQLite file, which the system frees even after kill -9.
 */
export function lockFolder(folder: string): () => void {
  let database: Database.Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const lock = new Database(join(folder, ".lock"), { timeout: 0 });
    database = lock;
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return () => void lock.close();
  } catch (error) {
    database?.close();
    const { code, message } = error as NodeJS.ErrnoException;
    throw new StartError(
      code === "SQLITE_BUSY"
        ? `Another Osprey is using the data folder ${folder}. Stop it, or choose another folder with --data-dir.`
        : `The data folder ${folder} cannot be written (${code ?? message}). Fix its permissions, or choose another folder with --data-dir.`,
    );
  }
}
