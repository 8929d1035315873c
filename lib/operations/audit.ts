import type { ErrorCode, ErrorParameters } from "@/lib/contract/errors";
import { DENIALS } from "@/lib/contract/errors/accounts";
import type { OperationMeta } from "@/lib/contract/operation";
import type { Database } from "@/lib/db/database";

interface Caller {
  actor: { name: string } | null;
  address: string;
  services: { database: Database; log: Pick<Console, "error"> };
}

type Ending = "OK" | "CANCELLED" | { code: ErrorCode; data: ErrorParameters };

/** A denied call's input is not validated, so its names may be of any length. */
const MAX_NAME_LENGTH = 1000;

const nameOf = (value: unknown) =>
  typeof value === "string" || typeof value === "number" ? String(value).slice(0, MAX_NAME_LENGTH) : null;

/** The audit entry of one call. A change always has one, and any other call only when it is denied. */
export class AuditTrail {
  readonly #fields: Record<string, unknown>;
  readonly #details: Record<string, unknown>;
  #id: number | undefined;
  #ended = false;

  constructor(
    private readonly caller: Caller,
    private readonly meta: Pick<OperationMeta, "resource" | "audit">,
    private readonly path: readonly string[],
    input: unknown,
  ) {
    this.#fields = Object(input);
    const record = meta.audit ? (meta.audit.record ?? []) : [];
    this.#details = Object.fromEntries(record.map((field) => [field, this.#fields[field]]));
  }

  get isChange(): boolean {
    const { audit } = this.meta;
    return audit !== false && !(audit.unless && this.#fields[audit.unless] === true);
  }

  /** Comes before the change, so that none goes unrecorded. With no outcome later, Osprey stopped midway. */
  async begin() {
    if (this.isChange) this.#id = await this.#insert(null);
  }

  note(facts: Record<string, unknown>) {
    Object.assign(this.#details, facts);
  }

  /** Only the first ending counts. */
  async end(ending: Ending) {
    if (this.#ended) return;
    this.#ended = true;
    const outcome = typeof ending === "string" ? ending : ending.code;
    const denied = typeof ending !== "string" && outcome in DENIALS;
    if (denied) this.note({ needed: ending.data });
    const { database, log } = this.caller.services;
    // The change has happened by now, so failing to note its outcome must not hide it from the caller.
    try {
      if (this.#id !== undefined) {
        const update = { where: { id: this.#id }, data: { outcome, details: JSON.stringify(this.#details) } };
        await database.run((db) => db.auditEntry.updateMany(update));
      } else if (denied) await this.#insert(outcome);
    } catch (err) {
      log.error({ err, action: this.#action, outcome }, "Could not complete an audit entry");
    }
  }

  get #action() {
    return this.meta.audit ? this.meta.audit.action : this.path.join(".");
  }

  async #insert(outcome: string | null) {
    const { services, actor, address } = this.caller;
    const { resource } = this.meta;
    const data = {
      time: Date.now(),
      actor: actor?.name ?? null,
      address,
      action: this.#action,
      cluster: nameOf(this.#fields.cluster),
      resource,
      name: nameOf(this.#fields[resource]),
      details: JSON.stringify(this.#details),
      outcome,
    };
    return (await services.database.run((db) => db.auditEntry.create({ data, select: { id: true } }))).id;
  }
}
