import { LRUCache } from "lru-cache";
import { refusal } from "@/lib/contract/errors";

/** Attempts a minute. An account allows more than an address, so that one address cannot lock it. */
const LIMITS = { address: 10, account: 30, token: 10 };
type Counter = keyof typeof LIMITS;

/** Counts an attempt before the password is checked, so that parallel guesses count too. */
export class SignInLimiter {
  readonly #attempts = new LRUCache<string, number>({ max: 20_000, ttl: 60_000, noUpdateTTL: true });

  admit(counter: Counter, name: string) {
    if (this.count(counter, name)) return;
    const seconds = Math.ceil(this.#attempts.getRemainingTTL(`${counter} ${name}`) / 1000);
    throw refusal("TOO_MANY_ATTEMPTS", { seconds });
  }

  /** False once the limit is reached. */
  count(counter: Counter, name: string): boolean {
    const key = `${counter} ${name}`;
    const attempts = this.#attempts.get(key) ?? 0;
    if (attempts < LIMITS[counter]) this.#attempts.set(key, attempts + 1);
    return attempts < LIMITS[counter];
  }

  /** An attempt with the right password does not count. */
  forgive(counter: Counter, name: string) {
    const key = `${counter} ${name}`;
    const attempts = this.#attempts.get(key);
    if (attempts) this.#attempts.set(key, attempts - 1);
  }
}
