import { randomUUID } from "node:crypto";
import type { Sealer } from "@/lib/auth/sealer";
import type { Condition, Rule } from "@/lib/contract/alert-rules";
import { BackgroundJob } from "@/lib/db/background-job";
import type { History, HistoryOptions } from "@/lib/history/history";
import { AlertStore } from "./alert-store";
import { ChannelStore } from "./channel-store";
import { ClusterAlerts } from "./cluster-alerts";
import { testNotification } from "./notification";
import { Outbox } from "./outbox";
import { preview } from "./preview";
import { RuleStore } from "./rule-store";
import type { Observation } from "./signals";
import { SilenceStore } from "./silence-store";

const HEARTBEAT_MS = 60_000;
const SWEEP_MS = 3_600_000;

export interface AlertsOptions extends HistoryOptions {
  history: History;
  sealer: Sealer;
  /** The dashboard's address, for links. */
  url: string;
}

/** Checks the rules against every sample, and tells the channels. docs/alerts.md has the life of an alert. */
export class Alerts {
  readonly rules: RuleStore;
  readonly channels: ChannelStore;
  readonly silences: SilenceStore;
  readonly store: AlertStore;
  readonly outbox: Outbox;
  readonly #clusters = new Map<string, { alerts: ClusterAlerts; job: BackgroundJob; latest?: Observation }>();
  readonly #stopping = new AbortController();
  readonly #heartbeat: BackgroundJob;
  #knownRules: Rule[] = [];
  #beatAt = 0;
  #sweptAt = 0;

  constructor(private readonly options: AlertsOptions) {
    const { database, owners, holder, sealer } = options;
    const { signal } = this.#stopping;
    const onError = (error: unknown) => this.#report(error);
    const heldOwners = () => [...owners.values()].filter((owner) => holder(owner) === "us");
    this.rules = new RuleStore(database);
    this.channels = new ChannelStore(database, sealer);
    this.silences = new SilenceStore(database);
    this.store = new AlertStore(database, owners);
    this.outbox = new Outbox({ database, channels: this.channels, heldOwners, signal, onError });
    this.#heartbeat = new BackgroundJob(() => this.#beat(), onError);
  }

  /** The promise is for the background work, and never rejects. */
  async observe(observation: Observation) {
    const watched = this.#clusters.get(observation.cluster) ?? this.#watch(observation.cluster);
    if (watched) watched.latest = observation;
    await watched?.job.request();
  }

  async forget(cluster: string) {
    await this.#clusters.get(cluster)?.job.idle;
    this.#clusters.delete(cluster);
  }

  async page(state: "firing" | "resolved", skip: number, take: number) {
    const { items, total } = await this.store.page(state, skip, take);
    const isSilenced = await this.silences.matcher(Date.now());
    const present = items.map((alert) => this.#clusters.get(alert.cluster)?.alerts.upToDate(alert) ?? alert);
    return {
      items: present.map((alert) => ({ ...alert, silenced: !alert.ending && isSilenced(alert) })),
      total,
    };
  }

  preview(condition: Condition) {
    const observations = [...this.#clusters.values()].flatMap(({ latest }) => latest ?? []);
    return preview(condition, observations, this.options.history);
  }

  async test(channelId: string) {
    const notification = testNotification(randomUUID(), this.options.url);
    return this.outbox.sendNow(await this.channels.get(channelId), notification, "always");
  }

  /** Waits for messages that are on their way, so that their outcome is stored and none is sent again. */
  async stop() {
    this.#stopping.abort();
    await Promise.all([...this.#clusters.values()].map(({ job }) => job.idle));
    await this.outbox.idle();
  }

  #watch(cluster: string) {
    const { owners, url } = this.options;
    const owner = owners.get(cluster);
    if (!owner) return undefined;
    const parts = { store: this.store, channels: this.channels, silences: this.silences, url };
    const job = new BackgroundJob(
      () => this.#evaluate(cluster),
      (error) => this.#report(error),
    );
    return this.#clusters.set(cluster, { alerts: new ClusterAlerts(owner, parts), job }).get(cluster);
  }

  #report(error: unknown) {
    if (!this.#stopping.signal.aborted) this.options.onError(error);
  }

  async #evaluate(cluster: string) {
    const { alerts, latest } = this.#clusters.get(cluster) ?? {};
    if (!alerts || !latest) return;
    // Durations go on counting while the database is down.
    if (this.options.database.available) this.#knownRules = await this.rules.list();
    await alerts.follow(latest, this.#knownRules);
    if (this.options.holder(alerts.owner) !== "us") return alerts.standBy();

    await alerts.act(latest);
    await this.outbox.poke();
    // Only an Osprey that could have raised an alert just now says that it is alive.
    if (Math.abs(latest.time - this.#beatAt) >= HEARTBEAT_MS) {
      this.#beatAt = latest.time;
      void this.#heartbeat.request();
    }
    if (Math.abs(latest.time - this.#sweptAt) >= SWEEP_MS) await this.#sweep(latest.time);
  }

  async #beat() {
    const hearts = (await this.channels.list()).filter(({ type }) => type === "heartbeat");
    const beat = { ...testNotification("", this.options.url), title: "Heartbeat" };
    await Promise.all(hearts.map((channel) => this.outbox.sendNow(channel, beat, "failures")));
  }

  async #sweep(now: number) {
    this.#sweptAt = now;
    const expired = { lt: now - this.options.retentionMs };
    await this.options.database.run(async (db) => {
      await db.alert.deleteMany({ where: { firedAt: expired, resolvedAt: expired } });
      await db.alertDelivery.deleteMany({ where: { createdAt: expired } });
      await db.alertSilence.deleteMany({ where: { endsAt: expired } });
    });
  }
}
