import { closeSync, openSync } from "node:fs";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import Sqlite from "better-sqlite3";
import pLimit from "p-limit";
import type { Database } from "./database";
import { PrismaClient } from "./generated/sqlite/client";
import { CREATE_MIGRATION_TABLE, pendingMigrations } from "./migrations";

function migrate(path: string) {
  // SQLite would make the file readable by everyone; its side files take this mode too.
  closeSync(openSync(path, "a", 0o600));
  const sqlite = new Sqlite(path);
  try {
    // History blocks are a few kilobytes each, which would leave the default 4 KiB pages half empty.
    sqlite.pragma("page_size = 16384");
    sqlite.pragma("journal_mode = WAL");
    sqlite
      .transaction(() => {
        sqlite.exec(CREATE_MIGRATION_TABLE);
        const applied = sqlite.prepare<[], string>("SELECT name FROM Migration").pluck().all();
        for (const { name, sql } of pendingMigrations("sqlite", applied)) {
          sqlite.exec(sql).prepare("INSERT INTO Migration VALUES (?)").run(name);
        }
      })
      .immediate();
  } finally {
    sqlite.close();
  }
}

export function openSqlite(path: string): Database {
  migrate(path);
  const client = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: path }) });
  // The adapter has one connection, so a write beside an open transaction would join it and share its rollback.
  const inTurn = pLimit(1);
  return {
    run: (work) => inTurn(() => work(client)),
    available: true,
    close: () => inTurn(() => client.$disconnect()),
  };
}
