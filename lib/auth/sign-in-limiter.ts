import { LRUCache } from "lru-cache";
import { refusal } from "@/lib/contract/errors";

/** Attempts a minute. An account allows more than an address, so that one address cannot lock it. */
const LIMITS = { address: 10, account: 30 };
type Counter = keyof typeof LIMITS;

/** Counts an attempt before the password is checked, so that parallel guesses count too. */
export class SignInLimiter {
  readonly #attempts = new LRUCache<string, number>({ max: 20_000, ttl: 60_000, noUpdateTTL: true });

  admit(counter: Counter, name: string) {
    const key = `${counter} ${name}`;
    const attempts = this.#attempts.get(key) ?? 0;
    if (attempts >= LIMITS[counter]) {
      throw refusal("TOO_MANY_ATTEMPTS", { seconds: Math.ceil(this.#attempts.getRemainingTTL(key) / 1000) });
    }
    this.#attempts.set(key, attempts + 1);
  }

  /** An attempt with the right password does not count. */
  forgive(counter: Counter, name: string) {
    const key = `${counter} ${name}`;
    const attempts = this.#attempts.get(key);
    if (attempts) this.#attempts.set(key, attempts - 1);
  }
}
