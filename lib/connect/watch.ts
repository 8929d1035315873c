import { setTimeout as delay } from "node:timers/promises";
import type { ServiceSettings } from "@/lib/kafka/http-service";
import { ConnectClient, type Connector } from "./client";

const CHANGE_WAIT_MS = 5_000;
const CHANGE_POLL_MS = 100;

export interface ConnectReading {
  /** The last that were known. */
  connectors: ReadonlyMap<string, Connector>;
  /** Null until Connect has answered once. */
  sampledAt: number | null;
  /** Why the last attempt failed. */
  problem: string | null;
}

/** Holds the latest state of a cluster's connectors, for the list and for alerts. */
export class ConnectWatch {
  reading: ConnectReading = { connectors: new Map(), sampledAt: null, problem: null };
  #running: Promise<void> | undefined;

  private constructor(readonly client: ConnectClient) {}

  /** Undefined if the cluster has no Connect. */
  static of(settings: ServiceSettings): ConnectWatch | undefined {
    const client = ConnectClient.of(settings);
    return client && new ConnectWatch(client);
  }

  /** Callers share the attempt that is under way. It never rejects. */
  sample(): Promise<void> {
    this.#running ??= this.#read().finally(() => {
      this.#running = undefined;
    });
    return this.#running;
  }

  /** Workers act on a change after they answer. It has happened either way, so this gives up quietly. */
  async showChange(name: string, isVisible: (connector: Connector | undefined) => boolean): Promise<void> {
    const deadline = performance.now() + CHANGE_WAIT_MS;
    await this.#running;
    for (; performance.now() < deadline; await delay(CHANGE_POLL_MS)) {
      await this.sample();
      if (this.reading.problem || isVisible(this.reading.connectors.get(name))) return;
    }
  }

  async #read(): Promise<void> {
    try {
      const connectors = new Map((await this.client.connectors()).map((one) => [one.status.name, one]));
      this.reading = { connectors, sampledAt: Date.now(), problem: null };
    } catch (error) {
      this.reading = { ...this.reading, problem: (error as Error).message };
    }
  }
}
