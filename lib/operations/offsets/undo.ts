import { refusal } from "@/lib/contract/errors";
import { PartitionMap } from "@/lib/kafka/partition-map";
import { hasAccess, requireOperatorOfFound } from "../access";
import { viewOf } from "../clusters/view";
import { operations } from "../implement";
import { type Log, readLogs } from "../topics/log-places";
import { applyMoves, inUse, withGroup } from "./apply";
import { Journal } from "./journal";
import { type Move, toPlan } from "./moves";

export const history = operations.offsets.history.handler(async ({ input, context }) => {
  const { cluster, group } = input;
  const journal = new Journal(context.services.database, viewOf(context, cluster).snapshot.clusterId, group);
  const items = (await journal.read()).flatMap(({ topics: all, ...about }) => {
    const topics = all.filter(({ topic }) => hasAccess(context, { cluster, topic }));
    const sum = (side: "skipped" | "replayed") =>
      String(topics.reduce((total, topic) => total + BigInt(topic[side]), 0n));
    if (topics.length === 0) return [];
    return {
      ...about,
      topics: topics.map(({ topic }) => topic),
      partitionCount: topics.reduce((count, { moves }) => count + moves.length, 0),
      skipped: sum("skipped"),
      replayed: sum("replayed"),
    };
  });
  return { items, total: items.length };
});

export const undo = operations.offsets.undo.handler(({ input, context }) =>
  withGroup(context, input, async (group, client) => {
    const { cluster } = input;
    // Not the sample's id, which may still be that of the cluster that had this address a moment ago.
    const { clusterId } = await client.metadata([]);
    const [change] = await new Journal(context.services.database, clusterId ?? "", group.name).read(input.id);
    if (!change) throw refusal("RESET_NOT_FOUND", { group: group.name });
    for (const { topic } of change.topics) requireOperatorOfFound(context, cluster, topic);
    if (group.members.length > 0) throw inUse(group);

    const selections = change.topics.map(({ topic, moves }) => ({
      topic,
      partitions: moves.map(([partition]) => partition),
    }));
    const logs = await readLogs(client, selections);
    const logOf = new PartitionMap<Log>();
    for (const log of logs.logs) logOf.set(log, log);
    const moves = change.topics.flatMap(({ topic, topicId, moves: made }) =>
      made.map(([partition, old, given, metadata, wasLost]): Move => {
        const log = logOf.get({ topic, partition });
        if (!log || logs.topics.get(topic)?.topicId !== topicId) throw refusal("TOPIC_REPLACED", { topic });
        const before = group.commits.get(log) ?? null;
        const hasMoved = ![given, old].includes(before && String(before.offset));
        if (hasMoved && !input.evenIfMoved && !input.dryRun) {
          throw refusal("OFFSETS_MOVED", { group: group.name, topic, partition });
        }
        if (old === null) return { ...log, before, after: null };
        // Below the log's start, a consumer would fall back on auto.offset.reset and might skip everything.
        const offset = !wasLost && BigInt(old) < log.logStart ? log.logStart : BigInt(old);
        return { ...log, before, after: { offset, metadata } };
      }),
    );
    return input.dryRun
      ? toPlan(moves, null)
      : applyMoves(context, { cluster, kind: "undo", group, logs, moves });
  }),
);
