import { refusal } from "@/lib/contract/errors";
import { topicName } from "@/lib/contract/topics";
import type { ConfigPlan } from "@/lib/contract/topics-configs";
import { alterEach } from "@/lib/kafka/configs";
import { hasCode } from "@/lib/kafka/errors";
import { untilVisible } from "@/lib/kafka/patience";
import type { Monitor } from "@/lib/monitor/monitor";
import { FOLLOWED_KEYS, RETENTION_KEYS } from "@/lib/monitor/retention";
import { ErrorCode } from "@/lib/wire/errors";
import type { AuditingContext } from "../clusters/live";
import { viewOf } from "../clusters/view";
import { type ConfigEdit, diffConfigs, showsChanges, toEdits } from "./config-changes";
import { readManyTopics } from "./config-entries";
import { revisionSubjects, storeRevisions } from "./config-revisions";
import { dataLossOf } from "./data-loss";

export interface TopicsEdit extends ConfigEdit {
  cluster: string;
  topics: string[];
  dryRun: boolean;
}

interface TopicPlan extends ConfigPlan {
  topic: string;
  overridden: string[];
}

const namesIn = ({ set, remove }: ConfigEdit) => [...Object.keys(set), ...remove];

async function plan(context: AuditingContext, monitor: Monitor, edit: TopicsEdit): Promise<TopicPlan[]> {
  const topics = [...new Set(edit.topics)].sort();
  const misnamed = topics.find((topic) => !topicName.safeParse(topic).success);
  if (misnamed !== undefined) throw refusal("TOPIC_NOT_FOUND", { topic: misnamed });
  // Keys are made of the same characters as topic names; `diffConfigs` refuses the others.
  const names = namesIn(edit).filter((name) => topicName.safeParse(name).success);
  const settings = await readManyTopics(monitor.client, topics, [...new Set([...names, ...RETENTION_KEYS])]);
  const diffs = settings.map((each) => ({ ...each, changes: diffConfigs(each.entries, edit, "topic") }));

  const touchesRetention = diffs.some(({ changes }) =>
    changes.some(({ name }) => RETENTION_KEYS.includes(name)),
  );
  if (touchesRetention)
    await monitor.showChange((snapshot) => topics.every((name) => snapshot.topics.has(name)));
  const snapshot = touchesRetention && monitor.snapshot ? viewOf(context, edit.cluster).snapshot : null;
  return Promise.all(
    diffs.map(async ({ topic, entries, changes }) => ({
      topic,
      changes,
      overridden: entries
        .filter(({ name, source }) => source === "topic" && changes.some((change) => change.name === name))
        .map(({ name }) => name),
      dataLoss: await dataLossOf(monitor.client, snapshot, topic, entries, changes),
    })),
  );
}

/** Gives those that the cluster refused, each with its error. */
async function alter({ client }: Monitor, plans: TopicPlan[], validateOnly: boolean) {
  const changes = plans.map(({ topic, changes }) => ({ owner: { topic }, edits: toEdits(changes) }));
  const failures = await alterEach(client, changes, { validateOnly });
  const errors = new Map(failures.map(({ change, error }) => [change, error]));
  return plans.flatMap(({ topic }, index) => {
    const error = errors.get(changes[index] as (typeof changes)[number]);
    return error ? { topic, error: error as Error } : [];
  });
}

async function show(context: AuditingContext, monitor: Monitor, edit: TopicsEdit, written: TopicPlan[]) {
  const time = Date.now();
  for (const { topic: name, changes } of written) {
    const detail = changes.map((change) => change.name).join(", ");
    context.services.history.mark(edit.cluster, { time, type: "config-edit", kind: "topic", name, detail });
  }
  const changesOf = new Map(written.map(({ topic, changes }) => [topic, changes]));
  await untilVisible(async () =>
    (await readManyTopics(monitor.client, [...changesOf.keys()], namesIn(edit))).every(({ topic, entries }) =>
      showsChanges(entries, changesOf.get(topic) ?? [], "topic"),
    ),
  );
  if (namesIn(edit).some((name) => FOLLOWED_KEYS.includes(name))) {
    await monitor.showChange(() => true, ...changesOf.keys());
  }
}

function valuesOf(plans: TopicPlan[], side: "before" | "after", byTopic: boolean) {
  const entries = plans.map(({ topic, changes }) => [
    topic,
    Object.fromEntries(changes.map((change) => [change.name, change[side]])),
  ]);
  return byTopic ? Object.fromEntries(entries) : (entries[0]?.[1] ?? {});
}

/** Makes one edit to each of the topics, or with `dryRun` only checks it. Gives a plan for each, by name. */
export async function editConfigs(context: AuditingContext, monitor: Monitor, edit: TopicsEdit) {
  const plans = await plan(context, monitor, edit);
  const changing = plans.filter(({ changes }) => changes.length > 0);
  const isMany = plans.length > 1;
  if (changing.length === 0) return plans;
  if (edit.dryRun || isMany) {
    const [refused] = await alter(monitor, changing, true);
    if (refused && isMany && hasCode(refused.error, ErrorCode.InvalidConfig, ErrorCode.PolicyViolation)) {
      throw refusal("TOPIC_REFUSED_CONFIG", { topic: refused.topic, detail: refused.error.message });
    }
    if (refused) throw refused.error;
    if (edit.dryRun) return plans;
  }

  const subjects = await revisionSubjects(
    monitor.client,
    changing.map(({ topic }) => topic),
  );
  const failures = await alter(monitor, changing, false);
  const failed = new Set(failures.map(({ topic }) => topic));
  const written = changing.filter(({ topic }) => !failed.has(topic));
  const [failure] = failures;
  if (failure && written.length === 0) throw failure.error;

  context.noteInAudit({
    before: valuesOf(written, "before", isMany),
    after: valuesOf(written, "after", isMany),
  });
  const actor = context.actor?.name ?? null;
  await storeRevisions(
    context,
    written.map(({ topic, changes, overridden }) => ({
      subject: subjects.get(topic) ?? "",
      actor,
      changes,
      overridden,
    })),
  );
  await show(context, monitor, edit, written);
  if (!failure) return plans;
  const counts = { changed: written.length, total: changing.length };
  throw refusal("CONFIGS_PARTLY_CHANGED", { ...counts, topic: failure.topic, detail: failure.error.message });
}
