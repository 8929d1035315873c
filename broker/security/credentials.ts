import { createHash, createHmac, pbkdf2Sync, randomBytes, timingSafeEqual } from "node:crypto";
import { splitList } from "@/lib/wire/configs";
import { SCRAM_ITERATIONS, type ScramMechanism, scramKeys } from "@/lib/wire/scram";
import type { Configs } from "../config/configs";
import type { Metadata, ScramCredential } from "../controller/metadata";
import { getOrCreate } from "../system/maps";

/** `user_NAME="PASSWORD"` in a JAAS entry, in double quotes, single quotes or none. */
const JAAS_USER = /(?:^|\s)"?user_([^\s="]+)"?\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\s;]+))/g;

export const scramKey = (user: string, mechanism: number) => `${mechanism}/${user}`;

export function scramCredential(
  user: string,
  mechanism: ScramMechanism,
  { salt, iterations, saltedPassword }: { salt: Buffer; iterations: number; saltedPassword: Buffer },
): ScramCredential {
  const { storedKey, serverKey } = scramKeys(mechanism, saltedPassword);
  const keys = { storedKey: storedKey.toString("base64"), serverKey: serverKey.toString("base64") };
  return { user, mechanism: mechanism.type, iterations, salt: salt.toString("base64"), ...keys };
}

const digest = (text: string) => createHash("sha256").update(text).digest();

/** Who may sign in on one listener: the users of its JAAS settings, and for SCRAM those that admins added. */
export class Credentials {
  readonly mechanisms: string[];
  private readonly passwords = new Map<string, Map<string, string>>();
  private readonly derived = new Map<string, ScramCredential>();
  private readonly saltSeed = randomBytes(32);

  constructor(
    listener: string,
    configs: Configs,
    private readonly metadata: Metadata,
  ) {
    this.mechanisms = splitList(configs.ofListener(listener, "sasl.enabled.mechanisms"));
    for (const mechanism of this.mechanisms) {
      const jaas =
        configs.given.get(`listener.name.${listener}.${mechanism}.sasl.jaas.config`.toLowerCase()) ??
        configs.ofListener(listener, "sasl.jaas.config");
      const users = Array.from(jaas.matchAll(JAAS_USER), ([, user = "", double, single, bare]) => {
        return [user, (double ?? single ?? bare ?? "").replace(/\\(.)/g, "$1")] as const;
      });
      this.passwords.set(mechanism, new Map(users));
    }
  }

  isPlainPassword(user: string, password: string): boolean {
    const expected = this.passwords.get("PLAIN")?.get(user);
    return timingSafeEqual(digest(password), digest(expected ?? "")) && expected !== undefined;
  }

  scram(user: string, mechanism: ScramMechanism): ScramCredential | undefined {
    const key = scramKey(user, mechanism.type);
    const password = this.passwords.get(mechanism.name)?.get(user);
    if (password === undefined || this.metadata.scram.has(key)) return this.metadata.scram.get(key);
    return getOrCreate(this.derived, key, () => {
      const salt = createHmac("sha256", this.saltSeed).update(key).digest();
      const saltedPassword = pbkdf2Sync(
        password,
        salt,
        SCRAM_ITERATIONS.min,
        mechanism.keyBytes,
        mechanism.hash,
      );
      return scramCredential(user, mechanism, { salt, iterations: SCRAM_ITERATIONS.min, saltedPassword });
    });
  }
}
