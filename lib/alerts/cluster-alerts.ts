import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Rule } from "@/lib/contract/alert-rules";
import type { Alert } from "@/lib/contract/alerts";
import { compilePatterns } from "@/lib/contract/patterns";
import type { AlertStore, OpenAlert } from "./alert-store";
import { composeAnnouncement, dueAlerts } from "./announcements";
import type { ChannelStore } from "./channel-store";
import { type Breach, check } from "./conditions";
import { newDelivery } from "./outbox";
import { presentStateOf } from "./sentences";
import { type Observation, signalTables } from "./signals";
import type { SilenceStore } from "./silence-store";

/** Alerts that fire within this many samples of each other go out in one notification. */
const GROUPING_SAMPLES = 6;
/** A longer pause between samples, as when the machine slept, tells nothing of how long a condition has held. */
const MAX_PAUSE_SAMPLES = 3;
const MIN_PAUSE_MS = 60_000;
/** For each cluster. Further alerts wait until some resolve. */
const MAX_OPEN_ALERTS = 10_000;
const ROWS_PER_INSERT = 25;
const RULES_PER_TURN = 20;

export interface AlertParts {
  store: AlertStore;
  channels: ChannelStore;
  silences: SilenceStore;
  url: string;
}

interface RuleState {
  rule: Rule;
  found: ReturnType<typeof check>;
  /** When the condition began to hold, by name. */
  since: Map<string, number>;
}

/** One cluster's alerts. Every instance follows the conditions; the one with the lease stores and announces. */
export class ClusterAlerts {
  observation?: Observation;
  #states = new Map<string, RuleState>();
  /** What the database holds, while this instance is the one that writes it. */
  #open?: OpenAlert[];

  constructor(
    readonly owner: string,
    private readonly parts: AlertParts,
  ) {}

  /** Notes for whom each rule's condition holds, and since when. */
  async follow(observation: Observation, rules: Rule[]) {
    const { cluster, time, intervalMs } = observation;
    const pauseMs = time - (this.observation?.time ?? time);
    const unbroken = pauseMs >= 0 && pauseMs <= Math.max(MAX_PAUSE_SAMPLES * intervalMs, MIN_PAUSE_MS);
    const tables = signalTables(observation);
    const states = new Map<string, RuleState>();
    for (const rule of rules) {
      if (!rule.enabled || !compilePatterns(rule.clusters)(cluster)) continue;
      const found = check(rule, tables);
      const before = this.#states.get(rule.id);
      const since = unbroken && before?.rule.type === rule.type ? before.since : new Map<string, number>();
      for (const name of since.keys()) {
        if (!found.breaches.has(name) && found.absenceOf(name) !== "unknown") since.delete(name);
      }
      for (const name of found.breaches.keys()) if (!since.has(name)) since.set(name, time);
      if (states.set(rule.id, { rule, found, since }).size % RULES_PER_TURN === 0) await nextTurn();
    }
    this.#states = states;
    this.observation = observation;
  }

  /** Stores the alerts that have begun or ended, and queues the notifications that are due. */
  async act(observation: Observation) {
    const known = this.#open;
    // If a write fails midway, the next sample starts from what the database holds.
    this.#open = undefined;
    const open = await this.#resolveEnded(known ?? (await this.parts.store.open(this.owner)), observation);
    await this.#fireNew(open, observation);
    this.#open = await this.#announce(open, observation);
  }

  /** Another instance may be writing. */
  standBy() {
    this.#open = undefined;
  }

  /** The alert with its present figure and reason. */
  upToDate(alert: Alert): Alert {
    const state = this.#states.get(alert.ruleId);
    const breach = !alert.ending && state?.rule.type === alert.type && state.found.breaches.get(alert.name);
    if (!state || !breach || !this.observation) return alert;
    const { name: ruleName, severity } = state.rule;
    return {
      ...alert,
      ruleName,
      severity,
      ...presentStateOf(state.rule, alert.name, breach, alert.since, this.observation),
    };
  }

  #endingOf({ ruleId, type, name }: Alert): Alert["ending"] {
    const state = this.#states.get(ruleId);
    if (state?.rule.type !== type) return "rule-changed";
    if (state.found.breaches.has(name)) return null;
    const absence = state.found.absenceOf(name);
    return absence === "unknown" ? null : absence;
  }

  async #resolveEnded(open: OpenAlert[], { time }: Observation) {
    for (const entry of open) {
      const state = this.#states.get(entry.alert.ruleId);
      if (state) entry.channels = state.rule.channels;
      const ending = entry.alert.ending ? null : this.#endingOf(entry.alert);
      if (!ending) continue;
      entry.alert = { ...entry.alert, ending, resolvedAt: time };
      await this.parts.store.resolve(entry);
      await nextTurn();
    }
    return open.filter(({ alert, notifiedAt }) => !alert.ending || notifiedAt !== null);
  }

  async #fireNew(open: OpenAlert[], observation: Observation) {
    const firing = new Set(open.flatMap(({ alert }) => (alert.ending ? [] : alert.ruleId + alert.name)));
    const batch: OpenAlert[] = [];
    const flush = async () => {
      await this.parts.store.add(this.owner, batch.splice(0));
      await nextTurn();
    };
    for (const { rule, found, since } of this.#states.values()) {
      for (const [name, breach] of found.breaches) {
        const began = since.get(name) as number;
        if (observation.time - began < rule.durationSeconds * 1000 || firing.has(rule.id + name)) continue;
        if (open.length >= MAX_OPEN_ALERTS) break;
        const entry = newAlert(rule, name, breach, began, observation);
        open.push(entry);
        if (batch.push(entry) === ROWS_PER_INSERT) await flush();
      }
    }
    if (batch.length > 0) await flush();
  }

  async #announce(open: OpenAlert[], { time: now, intervalMs }: Observation) {
    if (open.length === 0) return open;
    const { store, channels, silences, url } = this.parts;
    const situation = {
      open,
      rules: new Map([...this.#states].map(([id, { rule }]) => [id, rule])),
      channels: await channels.list(),
      isSilenced: await silences.matcher(now),
      upToDate: (alert: Alert) => this.upToDate(alert),
      now,
      waitMs: GROUPING_SAMPLES * intervalMs,
    };
    const due = dueAlerts(situation);
    if (due.length === 0) return open;

    const { incident, messages } = composeAnnouncement(due, situation, url);
    const deliveries = messages.map(({ channel, notification }) =>
      newDelivery(this.owner, channel, notification, now),
    );
    await store.announce(due, deliveries, now, incident);
    for (const entry of due) Object.assign(entry, { notifiedAt: now, incident: entry.incident ?? incident });
    return open.filter(({ alert }) => !alert.ending);
  }
}

function newAlert(
  rule: Rule,
  name: string,
  breach: Breach,
  since: number,
  observation: Observation,
): OpenAlert {
  const { id: ruleId, name: ruleName, type, severity, channels } = rule;
  const alert = {
    id: randomUUID(),
    ruleId,
    ruleName,
    type,
    severity,
    cluster: observation.cluster,
    name,
    ...presentStateOf(rule, name, breach, since, observation),
    since,
    firedAt: observation.time,
    resolvedAt: null,
    ending: null,
  };
  return { alert, channels, notifiedAt: null, incident: null };
}
