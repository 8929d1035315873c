import { existsSync, mkdirSync } from "node:fs";
import { StartError } from "@/broker/start-error";
import { Accounts } from "@/lib/auth/accounts";
import { Tokens } from "@/lib/auth/tokens";
import { isRefusal, refusal } from "@/lib/contract/errors";
import { grant } from "@/lib/contract/grants";
import type { Role } from "@/lib/contract/roles";
import type { Database } from "@/lib/db/database";
import { AuditTrail } from "@/lib/operations/audit";
import { connectDatabase } from "../database";
import { readEntry } from "../settings/entry";
import type { Settings } from "../settings/load";
import { duration } from "../settings/values";

/** These commands take no lock, so they work while the server runs. */
async function change(
  { "data-dir": dataDir, given }: Settings,
  action: string,
  details: Record<string, string>,
  work: (database: Database) => Promise<Record<string, unknown>>,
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
  const caller = { services: { database, log: console }, actor: null, address: "command line" };
  const audit = { action, record: Object.keys(details) };
  const trail = new AuditTrail(caller, { resource: "osprey", audit }, [], details);
  try {
    await trail.begin();
    trail.note(await work(database));
    await trail.end("OK");
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await trail.end(error);
    throw new StartError(error.message);
  } finally {
    await database.close();
  }
}

export interface TokenOptions {
  name: string;
  role: Role;
  content?: boolean;
  clusters?: string;
  topics?: string;
  groups?: string;
  expires?: string;
}

export function createToken(settings: Settings, options: TokenOptions) {
  const { name, expires, role, content = role === "admin", clusters, topics, groups } = options;
  const parsed = grant.safeParse({ role, content, clusters, topics, groups });
  const [problem] = parsed.error?.issues ?? [];
  if (!parsed.success) throw new StartError(`--${problem?.path.join()} ${problem?.message}.`);
  const lifeMs = expires && readEntry(duration("1s", "3650d"), { value: expires, source: "--expires" });
  const token = { name, owner: null, grants: [parsed.data], expiresAt: lifeMs ? Date.now() + lifeMs : null };
  return change(settings, "token.create", { name, role }, async (database) => {
    const { secret, token: after } = await new Tokens(database).create(token);
    console.log(secret);
    return { after };
  });
}

export function revokeToken(settings: Settings, secret: string) {
  return change(settings, "token.revoke", {}, async (database) => {
    const tokens = new Tokens(database);
    const before = await tokens.findBySecret(secret);
    if (!before) throw refusal("TOKEN_NOT_FOUND");
    await tokens.revoke(before);
    return { before };
  });
}

export function resetPassword(settings: Settings) {
  return change(settings, "auth.reset-password", {}, async (database) => {
    console.log(await new Accounts(database, settings["data-dir"]).resetAdmin());
    return {};
  });
}
