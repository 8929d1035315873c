import { randomUUID } from "node:crypto";
import type { Sealer } from "@/lib/auth/sealer";
import type { Channel, ChannelSettings } from "@/lib/contract/alert-channels";
import type { Rule } from "@/lib/contract/alert-rules";
import { refusal } from "@/lib/contract/errors";
import type { Database } from "@/lib/db/database";
import { DeliveryFailure } from "./channels/failure";
import { send } from "./channels/send";
import type { Notification } from "./notification";

const select = { id: true, name: true, type: true, destination: true };

export const receives = (channel: Channel, { channels }: Pick<Rule, "channels">) =>
  channel.type !== "heartbeat" && (channels === null || channels.includes(channel.id));

/** The channels. Their settings come out of it only to be sent to. */
export class ChannelStore {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  async list() {
    const rows = await this.database.run((db) =>
      db.alertChannel.findMany({ select, orderBy: { createdAt: "asc" } }),
    );
    return rows as Channel[];
  }

  async get(id: string) {
    const row = await this.database.run((db) => db.alertChannel.findUnique({ where: { id }, select }));
    if (!row) throw refusal("CHANNEL_NOT_FOUND");
    return row as Channel;
  }

  async create(name: string, settings: ChannelSettings) {
    const data = { id: randomUUID(), createdAt: Date.now(), name, ...this.#columnsOf(settings) };
    return (await this.database.run((db) => db.alertChannel.create({ data, select }))) as Channel;
  }

  async update(id: string, name?: string, settings?: ChannelSettings) {
    const data = { name, ...(settings && this.#columnsOf(settings)) };
    await this.database.run((db) => db.alertChannel.updateMany({ where: { id }, data }));
    return this.get(id);
  }

  async delete(id: string) {
    const { count } = await this.database.run((db) => db.alertChannel.deleteMany({ where: { id } }));
    if (count === 0) throw refusal("CHANNEL_NOT_FOUND");
  }

  /** One attempt; `failure` is null when the message was taken. */
  async send(id: string, notification: Notification, deliveryId: string) {
    const row = await this.database.run((db) => db.alertChannel.findUnique({ where: { id } }));
    if (!row) return { failure: new DeliveryFailure("The channel was deleted.", null) };
    let settings: ChannelSettings;
    try {
      settings = JSON.parse(this.sealer.open(row.sealedSettings));
    } catch {
      const problem =
        "Its settings were saved under another key. Enter them again, or set OSPREY_SECRET_KEY to that key.";
      return { failure: new DeliveryFailure(problem, 0) };
    }
    return { type: settings.type, failure: await send(settings, notification, deliveryId) };
  }

  #columnsOf(settings: ChannelSettings) {
    const destination = settings.type === "email" ? settings.to.join(", ") : new URL(settings.url).host;
    return { type: settings.type, destination, sealedSettings: this.sealer.seal(JSON.stringify(settings)) };
  }
}
