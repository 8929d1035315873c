import { randomBytes } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Database } from "@/lib/db/database";
import { unlessExists } from "@/lib/db/errors";
import { hashPassword, verifyPassword } from "./passwords";

export const ADMIN = "admin";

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
    if (await this.#find(ADMIN)) return undefined;
    const generated = firstPassword === undefined ? await this.#generatePassword() : undefined;
    const data = await adminWith(firstPassword ?? (generated as string), generated !== undefined);
    if (await this.database.run((db) => unlessExists(db.user.create({ data })))) return generated;
    await rm(this.passwordFile, { force: true });
    return undefined;
  }

  /** Gives the admin a new random password and ends its sessions. */
  async resetAdmin(): Promise<string> {
    const password = await this.#generatePassword();
    await this.#save(await adminWith(password, true));
    return password;
  }

  async verify(name: string, password: string): Promise<boolean> {
    return verifyPassword(password, (await this.#find(name))?.passwordHash);
  }

  /** Ends all of the user's sessions. */
  async setPassword(name: string, password: string) {
    const user = await this.database.run((db) => db.user.findUniqueOrThrow({ where: { name } }));
    await this.#save({ ...user, passwordHash: await hashPassword(password), passwordIsGenerated: false });
    if (name === ADMIN) await rm(this.passwordFile, { force: true });
  }

  #find(name: string) {
    return this.database.run((db) => db.user.findUnique({ where: { name } }));
  }

  #save(user: Awaited<ReturnType<typeof adminWith>>) {
    return this.database.run((db) =>
      db.$transaction([
        db.user.upsert({ where: { name: user.name }, create: user, update: user }),
        db.session.deleteMany({ where: { userName: user.name } }),
      ]),
    );
  }

  /** The file comes first: a crash must not leave a password that nobody can read. */
  async #generatePassword() {
    const password = randomBytes(12).toString("hex");
    await writeFile(this.passwordFile, `${password}\n`, { mode: 0o600 });
    return password;
  }
}

async function adminWith(password: string, passwordIsGenerated: boolean) {
  return { name: ADMIN, role: "admin", passwordHash: await hashPassword(password), passwordIsGenerated };
}
