import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { Channel, Delivery } from "@/lib/contract/alert-channels";
import { BackgroundJob } from "@/lib/db/background-job";
import type { Database } from "@/lib/db/database";
import type { ChannelStore } from "./channel-store";
import type { DeliveryFailure } from "./channels/failure";
import { PAUSE_MS } from "./channels/send";
import type { Notification } from "./notification";

const FIRST_RETRY_MS = 5000;
const MAX_RETRY_MS = 10 * 60_000;
const GIVE_UP_MS = 6 * 3_600_000;

export type NewDelivery = ReturnType<typeof newDelivery>;

export function newDelivery(owner: string, channel: Channel, notification: Notification, now: number) {
  return {
    id: randomUUID() as string,
    owner,
    channelId: channel.id,
    channelName: channel.name,
    createdAt: now,
    notification: JSON.stringify(notification),
    state: "pending",
    attempts: 0,
    nextAttemptAt: now,
    error: null as string | null,
  };
}

function outcomeOf({ attempts, createdAt }: NewDelivery, failure: DeliveryFailure | null, now: number) {
  if (!failure) return { state: "sent", attempts: attempts + 1, error: null };
  const { retryAfterMs, message } = failure;
  const waitMs = Math.min(Math.max(FIRST_RETRY_MS * 2 ** attempts, retryAfterMs ?? 0), MAX_RETRY_MS);
  const state = retryAfterMs === null || now - createdAt > GIVE_UP_MS ? "failed" : "pending";
  return { state, attempts: attempts + 1, error: message, nextAttemptAt: now + waitMs };
}

function toDelivery({ notification, state, ...row }: NewDelivery): Delivery {
  return { ...row, state: state as Delivery["state"], title: JSON.parse(notification).title };
}

interface OutboxOptions {
  database: Database;
  channels: ChannelStore;
  /** The clusters for which this instance sends at the moment. */
  heldOwners: () => string[];
  signal: AbortSignal;
  onError: (error: unknown) => void;
}

/** Sends stored notifications: each channel's in order, and no channel waiting for another. */
export class Outbox {
  readonly #jobs = new Map<string, BackgroundJob>();
  /** Outcomes that the database has not taken yet. Without them the message would go out again. */
  readonly #unsaved = new Map<string, ReturnType<typeof outcomeOf>>();

  constructor(private readonly options: OutboxOptions) {}

  /** Starts on whatever is due. */
  async poke() {
    const { database, onError } = this.options;
    const due = await database.run((db) =>
      db.alertDelivery.groupBy({ by: "channelId", where: this.#pending }),
    );
    for (const { channelId } of due) {
      const job = this.#jobs.get(channelId) ?? new BackgroundJob(() => this.#drain(channelId), onError);
      this.#jobs.set(channelId, job);
      void job.request();
    }
  }

  async idle() {
    await Promise.all([...this.#jobs.values()].map((job) => job.idle));
  }

  /** One attempt, at once and outside the queue. `log` says which outcomes are worth a line in the log. */
  async sendNow(channel: Channel, notification: Notification, log: "always" | "failures"): Promise<Delivery> {
    const row = newDelivery("", channel, notification, Date.now());
    const { failure } = await this.options.channels.send(channel.id, notification, row.id);
    const data = { ...row, state: failure ? "failed" : "sent", attempts: 1, error: failure?.message ?? null };
    if (failure || log === "always")
      await this.options.database.run((db) => db.alertDelivery.create({ data }));
    return toDelivery(data);
  }

  page(skip: number, take: number) {
    return this.options.database.run(async ({ alertDelivery }) => ({
      items: (await alertDelivery.findMany({ orderBy: { createdAt: "desc" }, skip, take })).map(toDelivery),
      total: await alertDelivery.count(),
    }));
  }

  get #pending() {
    return { state: "pending", owner: { in: this.options.heldOwners() } };
  }

  async #drain(channelId: string) {
    const { database, channels, signal } = this.options;
    while (!signal.aborted) {
      const row = await database.run((db) =>
        db.alertDelivery.findFirst({ where: { ...this.#pending, channelId }, orderBy: { createdAt: "asc" } }),
      );
      if (!row) return;
      const { id, nextAttemptAt } = row;
      // A wait longer than any that is ever set means that the clock was set back.
      if (nextAttemptAt > Date.now() && nextAttemptAt <= Date.now() + MAX_RETRY_MS) return;

      let pauseMs = 0;
      if (!this.#unsaved.has(id)) {
        const { type, failure } = await channels.send(channelId, JSON.parse(row.notification), id);
        this.#unsaved.set(id, outcomeOf(row, failure, Date.now()));
        pauseMs = (type && PAUSE_MS[type]) ?? 0;
      }
      await database.run((db) =>
        db.alertDelivery.updateMany({ where: { id }, data: { ...this.#unsaved.get(id) } }),
      );
      this.#unsaved.delete(id);
      if (pauseMs) await delay(pauseMs, undefined, { signal });
    }
  }
}
