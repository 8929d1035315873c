import { refusal } from "@/lib/contract/errors";
import type { Replay, ReplayInput } from "@/lib/contract/transfers";
import { describeTopic } from "@/lib/kafka/topics";
import type { Source } from "@/lib/messages/source";
import type { ReplayWork } from "@/lib/messages/transfer/replays";
import { actorOf, hasAccess } from "../access";
import { AuditTrail } from "../audit";
import { monitorOf, viewOf } from "../clusters/view";
import type { Context } from "../context";
import { operations, toRefusal } from "../implement";
import { firstOf, runJob } from "../messages/run";
import { sourceOf } from "../messages/source";
import { registryOf } from "../schemas/registry";
import { withTopic } from "../topics/live";
import { requireSameMasks } from "./same-masks";
import { checkSchemaIds } from "./schema-ids";

/** A replay is stopped between its steps, never within one. */
const NEVER = new AbortController().signal;

type Input = ReplayInput & { until?: string | undefined; ignoreSchemaIds?: boolean };

/** Reads and checks everything, and sends nothing. */
async function examine(context: Context & { signal: AbortSignal }, input: Input) {
  const { cluster, topic, fromCluster = cluster, fromTopic, until, partitioning } = input;
  const source = await sourceOf(context, { ...input, cluster: fromCluster, topic: fromTopic });
  // Here, so that a failure names the destination and not the source.
  await withTopic(context, input, ({ client }) => describeTopic(client, topic));
  const { settings } = await context.services.connections.get(cluster);
  const order = { range: input, until, partitioning, destination: { settings, topic } };
  const findIds = fromCluster !== cluster && !input.ignoreSchemaIds;
  const reading = { cluster: fromCluster, source, signal: context.signal };
  const { schemaIds, ...found } = await firstOf(runJob(reading, "survey", { ...order, findIds }));
  const registries = await Promise.all([registryOf(context, fromCluster), registryOf(context, cluster)]);
  return { source, order, found, fromCluster, schemas: await checkSchemaIds(schemaIds, ...registries) };
}

export const previewReplay = operations.transfers.previewReplay.handler(async ({ input, context }) => {
  const { found, schemas } = await examine(context, input);
  const readers = viewOf(context, input.cluster).snapshot.topics.get(input.topic)?.groups ?? [];
  const groups = readers.map(({ name, members }) => ({ group: name, memberCount: members.length }));
  return { ...found, schemas, groups };
});

/** What held at the start must hold throughout: the user's rights, the read-only mark and the masking rules. */
function guardOf(
  context: Context,
  { cluster, fromCluster }: Pick<Replay, "cluster" | "fromCluster">,
  source: Source,
) {
  let isLost = false;
  return {
    watch: () => context.services.credentials.watch(actorOf(context), () => (isLost = true)),
    async check() {
      if (isLost) throw refusal("ACCESS_ENDED");
      if (monitorOf(context, cluster).options.readOnly) throw refusal("CLUSTER_READ_ONLY", { cluster });
      await requireSameMasks(context, fromCluster, [source]);
    },
  };
}

async function auditEnd(context: Context, replay: Replay) {
  const audit = { action: "replay.end", record: ["id", "fromCluster", "fromTopic", "sent", "unconfirmed"] };
  const trail = new AuditTrail(context, { resource: "topic", audit }, [], replay);
  await trail
    .begin()
    .catch((err) => context.services.log.error({ err, replay }, "Could not audit a replay's end"));
  await trail.end(
    (replay.error as Parameters<AuditTrail["end"]>[0]) ?? (replay.state === "done" ? "OK" : "CANCELLED"),
  );
}

export const replay = operations.transfers.replay.handler(async ({ input, context }) => {
  const { cluster, topic, fromTopic, ratePerSecond } = input;
  const { source, order, found, fromCluster, schemas } = await examine(context, input);
  const doubtful = schemas.filter(({ status }) => status !== "same").map(({ id }) => id);
  if (doubtful.length > 0)
    throw refusal("SCHEMA_IDS_DIFFER", { cluster, ids: doubtful.slice(0, 20).join(", ") });

  const { count, until } = found;
  const plan = {
    cluster,
    topic,
    fromCluster,
    fromTopic,
    count,
    ratePerSecond,
    startedBy: actorOf(context).name,
  };
  const guard = guardOf(context, plan, source);
  const work: ReplayWork = {
    async *steps(stepSize) {
      const unwatch = guard.watch();
      try {
        yield* runJob({ cluster: fromCluster, source, signal: NEVER }, "replay", {
          ...order,
          until,
          stepSize,
        });
      } finally {
        unwatch();
      }
    },
    check: guard.check,
    explain(error) {
      const { code, message, data } = toRefusal(error, context.services);
      return { code, message, data };
    },
    onEnd: (ended) => auditEnd(context, ended),
  };
  const started = context.services.replays.start(plan, work);
  context.noteInAudit({ id: started.id, count });
  return started;
});

export const replays = operations.transfers.replays.handler(({ input, context }) => {
  monitorOf(context, input.cluster);
  const items = context.services.replays.list().filter((it) => {
    const ends = [it, { cluster: it.fromCluster, topic: it.fromTopic }];
    return (
      ends.some(({ cluster, topic }) => cluster === input.cluster && topic === input.topic) &&
      ends.every(({ cluster, topic }) => hasAccess(context, { cluster, topic }))
    );
  });
  return { items, total: items.length };
});

export const cancelReplay = operations.transfers.cancelReplay.handler(({ input, context }) => {
  const { replays } = context.services;
  const found = replays.list().find(({ id }) => id === input.id);
  if (found?.cluster !== input.cluster || found.topic !== input.topic) throw refusal("REPLAY_NOT_FOUND");
  return replays.cancel(input.id);
});
