import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

export const CREATE_MIGRATION_TABLE = "CREATE TABLE IF NOT EXISTS Migration (name VARCHAR(100) PRIMARY KEY)";

/** The migrations that a database lacks, in order. */
export function pendingMigrations(provider: "sqlite" | "mysql", applied: string[]) {
  const manifest = createRequire(import.meta.url).resolve("osprey-kafka/package.json");
  const folder = join(manifest, "..", "prisma", "migrations", provider);
  const known = readdirSync(folder).sort();
  if (applied.some((name) => !known.includes(name))) {
    throw new Error("a later release of Osprey wrote it; upgrade this one");
  }
  return known
    .filter((name) => !applied.includes(name))
    .map((name) => ({ name, sql: readFileSync(join(folder, name), "utf8") }));
}
