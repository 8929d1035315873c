import { hash, randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { Access, fullGrant } from "@/lib/contract/access";
import type { Role } from "@/lib/contract/roles";
import type { Database } from "@/lib/db/database";
import { DatabaseUnavailableError } from "@/lib/db/errors";

const DAY_MS = 86_400_000;
/** A session ends after this long without use, so a wall display stays signed in. */
const SESSION_IDLE_MS = 14 * DAY_MS;

export interface Actor {
  name: string;
  access: Access;
  /** The highest that is held on anything. */
  role: Role;
  /** Of its session or token. */
  secretHash: string;
  /** Absent for an API token. */
  session?: { passwordIsGenerated: boolean };
}

const newSecret = () => randomBytes(32).toString("base64url");
/** Secrets are 256 random bits, so a fast hash is enough. */
const hashOf = (secret: string) => hash("sha256", secret);

/** Sessions and API tokens. Each use is checked in the database, so removing one takes effect at once. */
export class Credentials {
  /** Keeps those who were recently seen signed in while the database is down. */
  readonly #recent = new LRUCache<string, Actor>({ max: 10_000, ttl: DAY_MS });

  constructor(private readonly database: Database) {}

  async createToken(name: string, role: Role): Promise<string> {
    const token = `osprey_${newSecret()}`;
    const data = { secretHash: hashOf(token), name, role, createdAt: Date.now() };
    await this.database.run((db) => db.apiToken.create({ data }));
    return token;
  }

  /** False when there is no such token. */
  async revokeToken(token: string): Promise<boolean> {
    const where = { secretHash: hashOf(token) };
    this.#recent.delete(where.secretHash);
    return (await this.database.run((db) => db.apiToken.deleteMany({ where }))).count > 0;
  }

  async startSession(userName: string): Promise<string> {
    const secret = newSecret();
    const data = { secretHash: hashOf(secret), userName, expiresAt: Date.now() + SESSION_IDLE_MS };
    await this.database.run(async ({ session }) => {
      await session.deleteMany({ where: { expiresAt: { lt: Date.now() } } });
      await session.create({ data });
    });
    // The database may go down before the session's first use.
    await this.actorOfSession(secret);
    return secret;
  }

  async endSession(secretHash: string) {
    await this.database.run((db) => db.session.deleteMany({ where: { secretHash } }));
    this.#recent.delete(secretHash);
  }

  /** Call it when a user's sessions were ended in the database. */
  forgetSessions(userName: string) {
    for (const [secretHash, actor] of [...this.#recent]) {
      if (actor.session && actor.name === userName) this.#recent.delete(secretHash);
    }
  }

  actorOfToken(token: string): Promise<Actor | null> {
    return this.#ofToken(hashOf(token));
  }

  actorOfSession(secret: string): Promise<Actor | null> {
    return this.#ofSession(hashOf(secret));
  }

  /** Tells when the actor loses a right, until the returned function is called. */
  watch(actor: Actor, onLoss: () => void): () => void {
    const timer = setInterval(async () => {
      const lookUp = actor.session ? this.#ofSession(actor.secretHash) : this.#ofToken(actor.secretHash);
      if (!(await lookUp.catch(() => null))?.access.keeps(actor.access)) onLoss();
    }, 1000).unref();
    return () => clearInterval(timer);
  }

  #ofToken(hashed: string): Promise<Actor | null> {
    return this.#identify(hashed, async (secretHash) => {
      const row = await this.database.run((db) => db.apiToken.findUnique({ where: { secretHash } }));
      return (
        row && {
          name: `token:${row.name}`,
          role: row.role as Role,
          secretHash,
          access: new Access([[fullGrant(row.role as Role, row.role === "admin")]]),
        }
      );
    });
  }

  #ofSession(hashed: string): Promise<Actor | null> {
    return this.#identify(hashed, (secretHash) =>
      this.database.run(async (db) => {
        const now = Date.now();
        const session = await db.session.findUnique({ where: { secretHash } });
        if (!session || session.expiresAt < now) return null;
        if (session.expiresAt < now + SESSION_IDLE_MS - DAY_MS) {
          await db.session.updateMany({ where: { secretHash }, data: { expiresAt: now + SESSION_IDLE_MS } });
        }
        const user = await db.user.findUnique({ where: { name: session.userName } });
        if (!user) return null;
        const { name, role, passwordIsGenerated } = user;
        return {
          name,
          role: role as Role,
          secretHash,
          access: new Access([[fullGrant(role as Role, true)]]),
          session: { passwordIsGenerated },
        };
      }),
    );
  }

  async #identify(secretHash: string, lookUp: (secretHash: string) => Promise<Actor | null>) {
    try {
      const actor = await lookUp(secretHash);
      // Setting undefined removes the entry.
      this.#recent.set(secretHash, actor ?? undefined);
      return actor;
    } catch (error) {
      const actor = this.#recent.get(secretHash);
      if (actor && error instanceof DatabaseUnavailableError) return actor;
      throw error;
    }
  }
}
