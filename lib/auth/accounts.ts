import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fullGrant, type Grant } from "@/lib/contract/access";
import { refusal } from "@/lib/contract/errors";
import type { User } from "@/lib/contract/users";
import type { Database } from "@/lib/db/database";
import { unlessExists } from "@/lib/db/errors";
import { hashPassword, verifyPassword } from "./passwords";
import { ADMIN, inTurn, keepingAnAdmin, type Transaction, toUser } from "./user-rows";

interface UserChange {
  grants?: Grant[] | undefined;
  password?: string | undefined;
  disabled?: boolean | undefined;
}

async function localUser(name: string, password: string, grants: Grant[], passwordIsGenerated = false) {
  const passwordHash = await hashPassword(password);
  return {
    name,
    grants: JSON.stringify(grants),
    passwordHash,
    passwordIsGenerated,
    disabled: false,
    source: "local",
  };
}

const adminWith = (password: string, generated: boolean) =>
  localUser(ADMIN, password, [fullGrant("admin", true)], generated);

async function existing(db: Transaction, name: string) {
  const row = await db.user.findUnique({ where: { name } });
  if (!row) throw refusal("USER_NOT_FOUND", { user: name });
  return toUser(row);
}

/** Users and their passwords. */
export class Accounts {
  /** Holds a password that Osprey made, for its owner alone, until it is changed. */
  readonly passwordFile: string;

  constructor(
    private readonly database: Database,
    dataDir: string,
  ) {
    this.passwordFile = join(dataDir, "admin-password");
  }

  /** Adds the admin to a new database. Returns the password if it was made just now. */
  async ensureAdmin(firstPassword?: string): Promise<string | undefined> {
    if (await this.database.run((db) => db.user.findFirst({ select: { name: true } }))) return undefined;
    const generated = firstPassword === undefined ? this.#generatePassword() : undefined;
    const data = await adminWith(firstPassword ?? (generated as string), generated !== undefined);
    if (await this.database.run((db) => unlessExists(db.user.create({ data })))) return generated;
    await rm(this.passwordFile, { force: true });
    return undefined;
  }

  /** Brings the admin back with every right and a new random password, and ends its sessions. */
  async resetAdmin(): Promise<string> {
    const password = this.#generatePassword();
    const admin = await adminWith(password, true);
    await inTurn(this.database, async (db) => {
      await db.user.upsert({ where: { name: ADMIN }, create: admin, update: admin });
      await db.session.deleteMany({ where: { userName: ADMIN } });
    });
    return password;
  }

  async list(): Promise<User[]> {
    return (await this.database.run((db) => db.user.findMany())).map(toUser);
  }

  async isLocal(name: string): Promise<boolean> {
    return (await this.#findLocal(name)) !== null;
  }

  /** The user, if this is their password. */
  async verify(name: string, password: string): Promise<User | null> {
    const row = await this.#findLocal(name);
    return (await verifyPassword(password, row?.passwordHash)) && row ? toUser(row) : null;
  }

  async create(name: string, password: string, grants: Grant[]): Promise<User> {
    const data = await localUser(name, password, grants);
    return inTurn(this.database, async (db) => {
      if (await db.user.findUnique({ where: { name } })) throw refusal("USER_EXISTS", { user: name });
      return toUser(await db.user.create({ data }));
    });
  }

  /** A new password, like disabling, ends the user's sessions. `approve` sees the user as they are, and may throw. */
  async update(name: string, { grants, password, disabled }: UserChange, approve?: (before: User) => void) {
    const newPassword = password && {
      passwordHash: await hashPassword(password),
      passwordIsGenerated: false,
    };
    const after = await keepingAnAdmin(this.database, async (db) => {
      const before = await existing(db, name);
      approve?.(before);
      if (before.source !== "local" && (grants || password))
        throw refusal("USER_IS_EXTERNAL", { user: name });
      if (password || disabled) await db.session.deleteMany({ where: { userName: name } });
      const data = { ...newPassword, disabled, grants: grants && JSON.stringify(grants) };
      return toUser(await db.user.update({ where: { name }, data }));
    });
    if (password) await this.#discardPasswordFile(name);
    return after;
  }

  /** Returns the user as they were. */
  async delete(name: string): Promise<User> {
    const before = await keepingAnAdmin(this.database, async (db) => {
      const user = await existing(db, name);
      await db.user.delete({ where: { name } });
      await db.session.deleteMany({ where: { userName: name } });
      await db.apiToken.deleteMany({ where: { owner: name } });
      return user;
    });
    await this.#discardPasswordFile(name);
    return before;
  }

  #findLocal(name: string) {
    return this.database.run((db) => db.user.findFirst({ where: { name, source: "local" } }));
  }

  async #discardPasswordFile(name: string) {
    if (name === ADMIN) await rm(this.passwordFile, { force: true });
  }

  /** The file comes first: a crash must not leave a password that nobody can read. */
  #generatePassword() {
    const password = randomBytes(12).toString("hex");
    writeFileSync(this.passwordFile, `${password}\n`, { mode: 0o600 });
    return password;
  }
}
