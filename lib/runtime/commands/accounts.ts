import { existsSync, mkdirSync } from "node:fs";
import { StartError } from "@/broker/start-error";
import { Accounts } from "@/lib/auth/accounts";
import { Credentials } from "@/lib/auth/credentials";
import type { Role } from "@/lib/contract/roles";
import type { Database } from "@/lib/db/database";
import { AuditTrail } from "@/lib/operations/audit";
import { connectDatabase } from "../database";
import type { Settings } from "../settings/load";

/** These commands take no lock, so they work while the server runs. */
async function change(
  { "data-dir": dataDir, given }: Settings,
  action: string,
  details: Record<string, string>,
  work: (database: Database) => Promise<void>,
) {
  // Run from the wrong folder, the command would otherwise succeed on a new database that nothing uses.
  if (!existsSync(dataDir) && !given.has("data-dir")) {
    throw new StartError(`There is no data folder at ${dataDir}. Name the server's with --data-dir.`);
  }
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new StartError(
      `Cannot create ${dataDir} (${(error as NodeJS.ErrnoException).code}). Check --data-dir.`,
    );
  }
  const database = await connectDatabase(dataDir);
  try {
    const caller = { services: { database, log: console }, actor: null, address: "command line" };
    const audit = { action, record: Object.keys(details) };
    const trail = new AuditTrail(caller, { resource: "osprey", audit }, [], details);
    await trail.begin();
    await work(database);
    await trail.end("OK");
  } finally {
    await database.close();
  }
}

export function createToken(settings: Settings, name: string, role: Role) {
  return change(settings, "token.create", { name, role }, async (database) => {
    console.log(await new Credentials(database).createToken(name, role));
  });
}

export function revokeToken(settings: Settings, token: string) {
  return change(settings, "token.revoke", {}, async (database) => {
    if (!(await new Credentials(database).revokeToken(token)))
      throw new StartError("There is no such token.");
  });
}

export function resetPassword(settings: Settings) {
  return change(settings, "auth.reset-password", {}, async (database) => {
    console.log(await new Accounts(database, settings["data-dir"]).resetAdmin());
  });
}
