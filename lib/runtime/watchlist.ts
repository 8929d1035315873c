import pTimeout from "p-timeout";
import { BackgroundJob } from "@/lib/db/background-job";
import type { Monitor } from "@/lib/monitor/monitor";
import type { ConnectionStore, Definition } from "@/lib/operations/connections/store";

/** How soon a change by another instance on the same database is noticed. */
const FOLLOW_MS = 5_000;
/** A cluster that is slow to answer must not hold back the start, or the saving of a form. */
const FIRST_SAMPLE_WAIT_MS = 3_000;

interface Options {
  connections: ConnectionStore;
  /** Undefined for a cluster that cannot be watched as it is defined. */
  watch: (definition: Definition) => Promise<Monitor | undefined>;
  forget: (cluster: string) => Promise<void>;
  onError: (error: unknown) => void;
}

/** Keeps one monitor running for each cluster that is defined. */
export class Watchlist {
  readonly monitors = new Map<string, Monitor>();
  /** Each definition as it was last acted on. */
  readonly #followed = new Map<string, string>();
  readonly #job: BackgroundJob;
  readonly #timer: NodeJS.Timeout;

  constructor(private readonly options: Options) {
    this.#job = new BackgroundJob(() => this.#update(), options.onError);
    this.#timer = setInterval(() => this.#job.request(), FOLLOW_MS).unref();
  }

  /** Waits briefly for the first sample of the cluster that changed, or of all. */
  async follow(changed?: string) {
    await this.#job.request();
    const awaited = [...this.monitors.values()].filter(({ name }) => name === (changed ?? name));
    const firstAttempts = Promise.all(awaited.map(({ firstAttempt }) => firstAttempt));
    await pTimeout(firstAttempts, { milliseconds: FIRST_SAMPLE_WAIT_MS, message: false });
  }

  async stop() {
    clearInterval(this.#timer);
    await this.#job.idle;
    await Promise.all([...this.monitors.values()].map((monitor) => monitor.stop()));
  }

  async #update() {
    const definitions = await this.options.connections.list();
    for (const name of this.#followed.keys()) {
      if (definitions.some((definition) => definition.name === name)) continue;
      await this.#replace(name);
      this.#followed.delete(name);
    }
    for (const definition of definitions) {
      const text = JSON.stringify(definition);
      if (this.#followed.get(definition.name) === text) continue;
      await this.#replace(definition.name, definition);
      this.#followed.set(definition.name, text);
    }
  }

  /** The old monitor stays listed until the new one is there, so that an open page never loses its cluster. */
  async #replace(name: string, definition?: Definition) {
    await this.monitors.get(name)?.stop();
    const monitor = definition && (await this.options.watch(definition).catch(this.options.onError));
    if (monitor) return void this.monitors.set(name, monitor);
    this.monitors.delete(name);
    await this.options.forget(name);
  }
}
