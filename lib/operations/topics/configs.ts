import { setTimeout as delay } from "node:timers/promises";
import { refusal } from "@/lib/contract/errors";
import type { ConfigChange, ConfigEntry, ConfigPlan } from "@/lib/contract/topics-configs";
import type { KafkaClient } from "@/lib/kafka/client";
import { alterTopicConfigs, describeTopicConfigs } from "@/lib/kafka/configs";
import { unanswered } from "@/lib/kafka/errors";
import type { Monitor } from "@/lib/monitor/monitor";
import { RETENTION_KEYS } from "@/lib/monitor/retention";
import { operations } from "../implement";
import { readTopicEntries, toEntries } from "./config-entries";
import { resolveValues, unknownSetting } from "./config-values";
import { dataLossOf } from "./data-loss";
import { withTopic } from "./live";

const SPREAD_POLL_MS = 20;
const SPREAD_POLLS = 100;

interface Edit {
  topic: string;
  set: Record<string, string>;
  remove: string[];
}

function diff(entries: ConfigEntry[], { set, remove }: Edit): ConfigChange[] {
  const values = new Map(Object.entries(resolveValues(set)));
  const removed = new Set(remove);
  for (const name of [...values.keys(), ...removed]) {
    if (!entries.some((entry) => entry.name === name)) throw unknownSetting(name);
    if (values.has(name) && removed.has(name)) {
      throw refusal("INVALID_CONFIG", { name, problem: "it cannot be both set and removed" });
    }
  }
  return entries.flatMap(({ name, value: before, source, fallback }): ConfigChange | [] => {
    if (removed.has(name) && source === "topic") return { name, action: "remove", before, after: fallback };
    const after = values.get(name);
    return after === undefined || after === before ? [] : { name, action: "set", before, after };
  });
}

const toEdits = (changes: ConfigChange[]) =>
  changes.map(({ name, action, after }) => ({ name, value: action === "set" ? after : null }));

async function plan(monitor: Monitor, edit: Edit): Promise<ConfigPlan> {
  const entries = await readTopicEntries(monitor.client, edit.topic);
  const changes = diff(entries, edit);
  return { changes, dataLoss: await dataLossOf(monitor, edit.topic, entries, changes) };
}

/** The controller answers before the brokers have heard of a change. */
async function awaitSpread(client: KafkaClient, topic: string, changes: ConfigChange[]): Promise<void> {
  for (let poll = 0; poll < SPREAD_POLLS; poll++) {
    const configs = await describeTopicConfigs(client, topic).catch(unanswered);
    const isOld = ({ name, value, source }: ConfigEntry) =>
      changes.some(
        (change) =>
          change.name === name && (change.action === "set" ? value === change.before : source === "topic"),
      );
    if (!configs || !toEntries(configs).some(isOld)) return;
    await delay(SPREAD_POLL_MS);
  }
}

export const configs = operations.topics.configs.handler(({ input, context }) =>
  withTopic(context, input, async ({ client }) => {
    const items = await readTopicEntries(client, input.topic);
    return { items, total: items.length };
  }),
);

export const previewConfigs = operations.topics.previewConfigs.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const planned = await plan(monitor, input);
    if (planned.changes.length > 0) {
      await alterTopicConfigs(monitor.client, input.topic, toEdits(planned.changes), { validateOnly: true });
    }
    return planned;
  }),
);

export const updateConfigs = operations.topics.updateConfigs.handler(({ input, context }) =>
  withTopic(context, input, async (monitor) => {
    const { cluster, topic } = input;
    const planned = await plan(monitor, input);
    const { changes } = planned;
    context.noteInAudit({ changes });
    if (changes.length === 0) return planned;

    await alterTopicConfigs(monitor.client, topic, toEdits(changes));
    const names = changes.map(({ name }) => name);
    const detail = names.join(", ");
    context.services.history.mark(cluster, {
      time: Date.now(),
      type: "config-edit",
      kind: "topic",
      name: topic,
      detail,
    });
    await awaitSpread(monitor.client, topic, changes);
    if (names.some((name) => RETENTION_KEYS.includes(name))) await monitor.showChange(() => true, topic);
    return planned;
  }),
);
