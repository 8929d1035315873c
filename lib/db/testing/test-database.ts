import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openDatabase } from "../open";

/** Tests run on SQLite, unless a suite that imports them has set a server here. */
export const testServer: { newDatabase?: () => Promise<string> } = {};

export async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), "osprey-test-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** An empty, migrated database that lasts for one test. */
export async function testDatabase() {
  const options = { dataDir: await temporaryFolder(), url: await testServer.newDatabase?.() };
  const database = await openDatabase(options);
  onTestFinished(() => database.close());
  return { database, ...options };
}
