import { PrismaMariaDb } from "@prisma/adapter-mariadb";
import { createConnection } from "mariadb";
import pTimeout from "p-timeout";
import type { Client, Database } from "./database";
import { DatabaseUnavailableError } from "./errors";
import { PrismaClient } from "./generated/mysql/client";
import { CREATE_MIGRATION_TABLE, pendingMigrations } from "./migrations";

const PING_INTERVAL_MS = 1000;
const PING_TIMEOUT_MS = 3000;

/** The URL's own parameters win over the defaults. */
function driverUrl(databaseUrl: string, defaults: Record<string, string>): string {
  const url = new URL(databaseUrl.replace(/^mysql:/, "mariadb:"));
  // MySQL 8's default sign-in needs the server's key when there is no TLS.
  const all = { allowPublicKeyRetrieval: "true", connectTimeout: String(PING_TIMEOUT_MS), ...defaults };
  for (const [key, value] of Object.entries(all)) {
    if (!url.searchParams.has(key)) url.searchParams.set(key, value);
  }
  return url.href;
}

async function migrate(url: string) {
  const connection = await createConnection(driverUrl(url, { multipleStatements: "true" }));
  try {
    // Instances may start together. The lock ends with the connection.
    await connection.query("SELECT GET_LOCK('osprey-migration', 600)");
    await connection.query(CREATE_MIGRATION_TABLE);
    const rows = await connection.query<{ name: string }[]>("SELECT name FROM Migration");
    const applied = rows.map(({ name }) => name);
    for (const { name, sql } of pendingMigrations("mysql", applied)) {
      await connection.query(sql);
      await connection.query("INSERT INTO Migration VALUES (?)", [name]);
    }
  } finally {
    await connection.end();
  }
}

export async function openMysql(
  url: string,
  onAvailability?: (available: boolean) => void,
): Promise<Database> {
  await migrate(url);
  const pool = { connectionLimit: "8", acquireTimeout: String(PING_TIMEOUT_MS) };
  const client = new PrismaClient({ adapter: new PrismaMariaDb(driverUrl(url, pool)) }) as unknown as Client;
  const waiting = new Set<(error: Error) => void>();
  let available = true;
  let pinging: Promise<void> | undefined;

  /** A server that accepts and never answers fails no query, so only a ping can free those who wait. */
  async function ping() {
    const answered = await pTimeout(client.$queryRaw`SELECT 1`, { milliseconds: PING_TIMEOUT_MS }).then(
      () => true,
      () => false,
    );
    pinging = undefined;
    if (answered !== available) onAvailability?.(answered);
    available = answered;
    if (!available) for (const reject of waiting) reject(new DatabaseUnavailableError());
  }
  const check = () => (pinging ??= ping());
  const timer = setInterval(check, PING_INTERVAL_MS).unref();

  return {
    get available() {
      return available;
    },
    run: (work) =>
      new Promise((resolve, reject) => {
        if (!available) throw new DatabaseUnavailableError();
        waiting.add(reject);
        work(client)
          .then(resolve, async (error) => {
            // The ping under way may be older than the failure.
            await pinging;
            await check();
            reject(error);
          })
          .finally(() => waiting.delete(reject));
      }),
    async close() {
      clearInterval(timer);
      onAvailability = undefined;
      await pTimeout(client.$disconnect(), { milliseconds: PING_TIMEOUT_MS, message: false });
    },
  };
}
