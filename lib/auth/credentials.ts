import { LRUCache } from "lru-cache";
import { Access, type Grant } from "@/lib/contract/access";
import type { Role } from "@/lib/contract/roles";
import type { Source } from "@/lib/contract/users";
import type { Client, Database } from "@/lib/db/database";
import { DatabaseUnavailableError } from "@/lib/db/errors";
import { hashOf, newSecret } from "./secrets";
import { callerNameOf } from "./tokens";

const DAY_MS = 86_400_000;
/** A session ends after this long without use, so a wall display stays signed in. */
const SESSION_IDLE_MS = 14 * DAY_MS;
/** An OIDC provider is asked only at sign-in, so such a session is not prolonged. */
const OIDC_SESSION_MS = DAY_MS / 2;
const TOKEN_USE_STEP_MS = 600_000;
/** How soon a running call learns of a change that another process made. */
const RECHECK_MS = 1000;

export interface Actor {
  /** As the audit log shows it. */
  name: string;
  /** Null for a token that belongs to nobody. */
  user: string | null;
  access: Access;
  /** The highest that is held on anything. */
  role: Role;
  /** Of its session or token. */
  secretHash: string;
  expiresAt: number | null;
  /** Absent for an API token. */
  session?: { source: Source; passwordIsGenerated: boolean };
}

function withGrants(actor: Omit<Actor, "access" | "role">, ...stored: [string, ...string[]]): Actor | null {
  const access = new Access(stored.map((grants) => JSON.parse(grants)) as [Grant[]]);
  const { role } = access;
  return role ? { ...actor, access, role } : null;
}

async function enabledUser(db: Client, name: string) {
  const user = await db.user.findUnique({ where: { name } });
  return user?.disabled === false ? user : null;
}

async function findToken(db: Client, secretHash: string) {
  const now = Date.now();
  const token = await db.apiToken.findUnique({ where: { secretHash } });
  if (!token || (token.expiresAt ?? now) < now) return null;
  const owner = token.owner === null ? undefined : await enabledUser(db, token.owner);
  if (owner === null) return null;
  if ((token.usedAt ?? 0) < now - TOKEN_USE_STEP_MS) {
    await db.apiToken.updateMany({ where: { secretHash }, data: { usedAt: now } });
  }
  const actor = { name: callerNameOf(token), user: token.owner, secretHash, expiresAt: token.expiresAt };
  return withGrants(actor, token.grants, ...(owner ? [owner.grants] : []));
}

async function findSession(db: Client, secretHash: string) {
  const now = Date.now();
  const session = await db.session.findUnique({ where: { secretHash } });
  const user = session && session.expiresAt >= now && (await enabledUser(db, session.userName));
  if (!user) return null;
  const { name, grants, passwordIsGenerated } = user;
  const source = user.source as Source;
  let { expiresAt } = session;
  if (source !== "oidc" && expiresAt < now + SESSION_IDLE_MS - DAY_MS) {
    expiresAt = now + SESSION_IDLE_MS;
    await db.session.updateMany({ where: { secretHash }, data: { expiresAt } });
  }
  return withGrants(
    { name, user: name, secretHash, expiresAt, session: { source, passwordIsGenerated } },
    grants,
  );
}

/** Who holds a session or a token, and what they may do. Each use is checked in the database, so changes count at once. */
export class Credentials {
  /** Keeps those who were recently seen signed in while the database is down. */
  readonly #recent = new LRUCache<string, Actor>({ max: 10_000, ttl: DAY_MS });
  readonly #rechecks = new Set<() => Promise<void>>();

  constructor(private readonly database: Database) {}

  async startSession(userName: string, source: Source = "local"): Promise<string> {
    const [secret, now] = [newSecret(), Date.now()];
    const expiresAt = now + (source === "oidc" ? OIDC_SESSION_MS : SESSION_IDLE_MS);
    await this.database.run(async ({ session, user }) => {
      await session.deleteMany({ where: { expiresAt: { lt: now } } });
      await session.create({ data: { secretHash: hashOf(secret), userName, expiresAt } });
      await user.updateMany({ where: { name: userName }, data: { signedInAt: now } });
    });
    // The database may go down before the session's first use.
    await this.actorOfSession(secret);
    return secret;
  }

  async endSession(secretHash: string) {
    await this.database.run((db) => db.session.deleteMany({ where: { secretHash } }));
    await this.review((actor) => actor.secretHash === secretHash);
  }

  actorOfToken(token: string): Promise<Actor | null> {
    return this.#identify(hashOf(token), findToken);
  }

  actorOfSession(secret: string): Promise<Actor | null> {
    return this.#identify(hashOf(secret), findSession);
  }

  /** Call it after a change to someone's rights. Once it resolves, their running calls have been told. */
  async review(affected: (actor: Actor) => boolean) {
    for (const [secretHash, actor] of [...this.#recent]) if (affected(actor)) this.#recent.delete(secretHash);
    await Promise.all([...this.#rechecks].map((recheck) => recheck()));
  }

  /** Tells when the actor loses any right, until the returned function is called. */
  watch({ secretHash, session, access }: Actor, onLoss: () => void): () => void {
    const recheck = async () => {
      const now = await this.#identify(secretHash, session ? findSession : findToken).catch(() => null);
      if (!now?.access.keeps(access)) onLoss();
    };
    const timer = setInterval(recheck, RECHECK_MS).unref();
    this.#rechecks.add(recheck);
    return () => {
      clearInterval(timer);
      this.#rechecks.delete(recheck);
    };
  }

  async #identify(secretHash: string, find: typeof findToken) {
    try {
      const actor = await this.database.run((db) => find(db, secretHash));
      // Setting undefined removes the entry.
      this.#recent.set(secretHash, actor ?? undefined);
      return actor;
    } catch (error) {
      const actor = this.#recent.get(secretHash);
      if (!actor || !(error instanceof DatabaseUnavailableError)) throw error;
      return (actor.expiresAt ?? Number.POSITIVE_INFINITY) < Date.now() ? null : actor;
    }
  }
}
