import type { Database } from "./database";
import { unlessExists } from "./errors";

const LEASE_MS = 15_000;
const RENEW_MS = 3000;

/** "unknown" while the database cannot say, when work must be kept for later. */
export type Holder = "us" | "another" | "unknown";

/** Among the instances that share a database, picks one to record and alert for each cluster. */
export class Leases {
  /** By id: the monotonic time until which it is ours, or false while another instance has it. */
  readonly #heldUntil = new Map<string, number | false>();
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly instance: string,
    /** Read at each renewal. */
    private readonly ids: Iterable<string>,
  ) {}

  async start() {
    await this.renew();
    // A failed renewal lets the lease run out, which is all that it should do.
    this.#timer = setInterval(() => this.renew().catch(() => {}), RENEW_MS).unref();
  }

  holder(id: string): Holder {
    const until = this.#heldUntil.get(id);
    if (!this.database.available || until === undefined) return "unknown";
    if (until === false) return "another";
    return performance.now() < until ? "us" : "unknown";
  }

  async renew(now = Date.now(), ids = this.ids) {
    const data = { holder: this.instance, expiresAt: now + LEASE_MS };
    for (const id of ids) {
      const until = performance.now() + LEASE_MS - RENEW_MS;
      const won = await this.database.run(async ({ lease }) => {
        const where = { id, OR: [{ holder: this.instance }, { expiresAt: { lt: now } }] };
        if ((await lease.updateMany({ where, data })).count > 0) return true;
        if (await lease.count({ where: { id } })) return false;
        return unlessExists(lease.create({ data: { id, ...data } }));
      });
      this.#heldUntil.set(id, won && until);
    }
  }

  async stop() {
    clearInterval(this.#timer);
    this.#heldUntil.clear();
    if (!this.database.available) return;
    await this.database.run((db) => db.lease.deleteMany({ where: { holder: this.instance } }));
  }
}
