import type { Grant } from "@/lib/contract/access";
import { refusal } from "@/lib/contract/errors";
import { USER_NAME } from "@/lib/contract/limits";
import type { Directory, Mapping, User } from "@/lib/contract/users";
import type { Database } from "@/lib/db/database";
import { digest } from "@/lib/db/digest";
import { hashOf } from "./secrets";
import { ADMIN, inTurn, keepingAnAdmin, type Transaction, toUser } from "./user-rows";

/** Someone whom a directory has vouched for. */
export interface Identity {
  source: Directory;
  /** Stays the same when their name changes. */
  id: string;
  name: string;
  memberships: string[];
}

/** LDAP ignores letter case, and spaces between the parts of a DN. */
const idOf = (source: Directory, group: string) =>
  digest(source, source === "ldap" ? group.toLowerCase().replace(/\s*([,=])\s*/g, "$1") : group);

export const keyOf = ({ source, id }: Identity) => hashOf(JSON.stringify([source, id]));

/** Gives the stored form of what a list of groups is mapped to. */
async function mapperOf(db: Transaction, source: Directory) {
  const mappings = await db.groupMapping.findMany({ where: { source }, orderBy: { id: "asc" } });
  return (memberships: string[]) => {
    const ids = new Set(memberships.map((group) => idOf(source, group)));
    return JSON.stringify(
      mappings.flatMap(({ id, grants }): Grant[] => (ids.has(id) ? JSON.parse(grants) : [])),
    );
  };
}

/** The users of OIDC and LDAP, whose grants follow from their groups. */
export class DirectoryUsers {
  constructor(private readonly database: Database) {}

  /**
   * Stores what the directory says now, even if that leaves no role, so that the user's tokens weaken too.
   * A newcomer with no role is not stored. Nobody ever takes over an account by having its name.
   */
  async admit(vouched: Identity): Promise<User> {
    const { source, memberships } = vouched;
    const [identity, name] = [keyOf(vouched), vouched.name.trim().toLowerCase()];
    return inTurn(this.database, async (db) => {
      const current = {
        grants: (await mapperOf(db, source))(memberships),
        memberships: JSON.stringify(memberships),
        directoryName: vouched.name,
      };
      const known = await db.user.findFirst({ where: { identity } });
      if (known) return toUser(await db.user.update({ where: { name: known.name }, data: current }));
      if (current.grants === "[]") throw refusal("NO_ROLE", { user: name });
      if (!USER_NAME.test(name)) throw refusal("UNUSABLE_USER_NAME", { user: name });
      if (name === ADMIN || (await db.user.findUnique({ where: { name } }))) {
        throw refusal("ACCOUNT_CONFLICT", { user: name });
      }
      const data = {
        ...current,
        name,
        source,
        identity,
        passwordHash: "",
        passwordIsGenerated: false,
        disabled: false,
      };
      return toUser(await db.user.create({ data }));
    });
  }

  /** Those who could call now, by a session or a token. */
  async active(source: Directory): Promise<(User & { identity: string | null; directoryName: string })[]> {
    const where = { expiresAt: { gt: Date.now() } };
    return this.database.run(async (db) => {
      const rows = await db.user.findMany({ where: { source, disabled: false } });
      const sessions = await db.session.findMany({ where, select: { userName: true } });
      const tokens = await db.apiToken.findMany({ where, select: { owner: true } });
      const names = new Set([
        ...sessions.map(({ userName }) => userName),
        ...tokens.map(({ owner }) => owner),
      ]);
      return rows
        .filter(({ name }) => names.has(name))
        .map((row) => ({
          ...toUser(row),
          identity: row.identity,
          directoryName: row.directoryName ?? row.name,
        }));
    });
  }

  async setMemberships(source: Directory, name: string, memberships: string[]) {
    await inTurn(this.database, async (db) => {
      const data = {
        grants: (await mapperOf(db, source))(memberships),
        memberships: JSON.stringify(memberships),
      };
      await db.user.updateMany({ where: { name, source }, data });
    });
  }

  async mappings(): Promise<Mapping[]> {
    const rows = await this.database.run((db) => db.groupMapping.findMany({ orderBy: { name: "asc" } }));
    return rows.map(({ source, name, grants }) => ({
      source: source as Directory,
      name,
      grants: JSON.parse(grants),
    }));
  }

  /** Null removes the mapping. Its members' grants follow at once. Returns what it gave before. */
  async setMapping(source: Directory, name: string, grants: Grant[] | null): Promise<Grant[] | null> {
    const id = idOf(source, name);
    return keepingAnAdmin(this.database, async (db) => {
      const before = await db.groupMapping.findUnique({ where: { id } });
      if (!before && !grants) throw refusal("MAPPING_NOT_FOUND", { group: name });
      await db.groupMapping.deleteMany({ where: { id } });
      if (grants)
        await db.groupMapping.create({ data: { id, source, name, grants: JSON.stringify(grants) } });
      const grantsOf = await mapperOf(db, source);
      for (const row of await db.user.findMany({ where: { source } })) {
        const data = { grants: grantsOf(toUser(row).memberships) };
        if (data.grants !== row.grants) await db.user.updateMany({ where: { name: row.name }, data });
      }
      return before && JSON.parse(before.grants);
    });
  }
}
