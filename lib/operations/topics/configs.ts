import { refusal } from "@/lib/contract/errors";
import type { ConfigPlan } from "@/lib/contract/topics-configs";
import { requireAccess } from "../access";
import { withKafka } from "../clusters/kafka-refusals";
import type { AuditingContext } from "../clusters/live";
import { monitorOf } from "../clusters/view";
import { operations } from "../implement";
import { editConfigs, type TopicsEdit } from "./config-edits";
import { readTopicEntries } from "./config-entries";
import { readRevisions } from "./config-revisions";
import { withTopic } from "./live";

export const configs = operations.topics.configs.handler(({ input, context }) =>
  withTopic(context, input, async ({ client }) => {
    const items = await readTopicEntries(client, input.topic);
    return { items, total: items.length };
  }),
);

const editOne = (context: AuditingContext, edit: Omit<TopicsEdit, "topics"> & { topic: string }) =>
  withTopic(context, edit, async (monitor) => {
    const [plan] = await editConfigs(context, monitor, { ...edit, topics: [edit.topic] });
    return plan as ConfigPlan;
  });

export const previewConfigs = operations.topics.previewConfigs.handler(({ input, context }) =>
  editOne(context, { ...input, dryRun: true }),
);

export const updateConfigs = operations.topics.updateConfigs.handler(({ input, context }) =>
  editOne(context, { ...input, dryRun: false }),
);

export const updateManyConfigs = operations.topics.updateManyConfigs.handler(async ({ input, context }) => {
  const { cluster } = input;
  for (const topic of input.topics) requireAccess(context, { cluster, topic, role: "operator" });
  const items = await withKafka(input, () => editConfigs(context, monitorOf(context, cluster), input));
  return { items, total: items.length };
});

export const configHistory = operations.topics.configHistory.handler(({ input, context }) =>
  withTopic(context, input, async ({ client }) => {
    const items = await readRevisions(context, client, input.topic);
    return { items, total: items.length };
  }),
);

export const revertConfigs = operations.topics.revertConfigs.handler(async ({ input, context }) => {
  const { topic, id } = input;
  const [revision] = await withTopic(context, input, ({ client }) =>
    readRevisions(context, client, topic, id),
  );
  if (!revision) throw refusal("REVISION_NOT_FOUND", { topic });
  const set: Record<string, string> = {};
  const remove: string[] = [];
  for (const { name, before } of revision.changes) {
    if (!revision.overridden.includes(name)) remove.push(name);
    // The old value of a sensitive setting was never told.
    else if (before !== null) set[name] = before;
  }
  return editOne(context, { ...input, set, remove, pin: true });
});
