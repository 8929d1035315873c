import type { ConfigPlan } from "@/lib/contract/topics-configs";
import { alterConfigs, describeTopicConfigs } from "@/lib/kafka/configs";
import type { Monitor } from "@/lib/monitor/monitor";
import { FOLLOWED_KEYS } from "@/lib/monitor/retention";
import { operations } from "../implement";
import { awaitSpread, type ConfigEdit, diffConfigs, toEdits } from "./config-changes";
import { readTopicEntries, toEntries } from "./config-entries";
import { dataLossOf } from "./data-loss";
import { withTopic } from "./live";

async function plan(monitor: Monitor, edit: ConfigEdit & { topic: string }): Promise<ConfigPlan> {
  const entries = await readTopicEntries(monitor.client, edit.topic);
  const changes = diffConfigs(entries, edit, "topic");
  return { changes, dataLoss: await dataLossOf(monitor, edit.topic, entries, changes) };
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
      await alterConfigs(
        monitor.client,
        [{ owner: { topic: input.topic }, edits: toEdits(planned.changes) }],
        { validateOnly: true },
      );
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

    await alterConfigs(monitor.client, [{ owner: { topic }, edits: toEdits(changes) }]);
    const names = changes.map(({ name }) => name);
    const detail = names.join(", ");
    context.services.history.mark(cluster, {
      time: Date.now(),
      type: "config-edit",
      kind: "topic",
      name: topic,
      detail,
    });
    await awaitSpread(() => describeTopicConfigs(monitor.client, topic).then(toEntries), changes, "topic");
    if (names.some((name) => FOLLOWED_KEYS.includes(name))) await monitor.showChange(() => true, topic);
    return planned;
  }),
);
