import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { refusal } from "@/lib/contract/errors";

/** Attempts a minute. An account allows more than an address, so that one address cannot lock it. */
const LIMITS = { address: 10, account: 30 };
type Counter = keyof typeof LIMITS;

/** Counts an attempt before the password is checked, so that parallel guesses count too. */
export class SignInLimiter {
  readonly #counters = {
    address: new RateLimiterMemory({ points: LIMITS.address, duration: 60 }),
    account: new RateLimiterMemory({ points: LIMITS.account, duration: 60 }),
  };

  async admit(counter: Counter, key: string) {
    await this.#counters[counter].consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw refusal("TOO_MANY_ATTEMPTS", { seconds: Math.ceil(msBeforeNext / 1000) });
    });
  }

  /** An attempt with the right password does not count. */
  async forgive(counter: Counter, key: string) {
    await this.#counters[counter].reward(key);
  }
}
