import pLimit, { type LimitFunction } from "p-limit";
import { refusal } from "@/lib/contract/errors";
import { hostsOf } from "@/lib/contract/hosts";
import type { OffsetChange, OffsetPlan } from "@/lib/contract/offsets";
import type { KafkaClient } from "@/lib/kafka/client";
import { type LiveGroup, readGroup, writeCommits } from "@/lib/kafka/commits";
import { hasCode, KafkaError } from "@/lib/kafka/errors";
import { byTopic } from "@/lib/kafka/partition-map";
import { ErrorCode } from "@/lib/wire/errors";
import { exact } from "../clusters/json";
import { withKafka } from "../clusters/kafka-refusals";
import type { AuditingContext } from "../clusters/live";
import { monitorOf } from "../clusters/view";
import type { Logs } from "../topics/log-places";
import { Journal } from "./journal";
import { isChange, type Move, toPlan } from "./moves";

/** How a coordinator refuses an outsider's change to a group that is in use. */
const IN_USE = [
  ErrorCode.UnknownMemberId,
  ErrorCode.IllegalGeneration,
  ErrorCode.RebalanceInProgress,
  ErrorCode.NonEmptyGroup,
  ErrorCode.GroupSubscribedToTopic,
];

export function inUse({ name, members }: LiveGroup) {
  return refusal("GROUP_NOT_EMPTY", { group: name, hosts: hostsOf(members) || "a host that has just left" });
}

const turns = new Map<string, LimitFunction>();

/** Reads the group for `work`. Kafka has no compare-and-set for commits, so our changes to one group take turns. */
export async function withGroup<Result>(
  context: AuditingContext,
  { cluster, group }: { cluster: string; group: string },
  work: (group: LiveGroup, client: KafkaClient) => Promise<Result>,
): Promise<Result> {
  const { client } = monitorOf(context, cluster);
  const key = JSON.stringify([cluster, group]);
  const turn = turns.get(key) ?? pLimit(1);
  turns.set(key, turn);
  try {
    return await turn(() =>
      withKafka({ cluster, group }, async () => {
        const live = await readGroup(client, group);
        if (live.protocol === "share") throw refusal("GROUP_IS_SHARED", { group });
        return work(live, client);
      }),
    );
  } finally {
    if (turn.activeCount + turn.pendingCount === 0) turns.delete(key);
  }
}

const offsetsOf = (moves: Move[], side: "before" | "after") =>
  Object.fromEntries(
    byTopic(moves).map(({ topic, partitions }) => [
      topic,
      Object.fromEntries(partitions.map((move) => [move.partition, exact(move[side]?.offset ?? null)])),
    ]),
  );

interface Change {
  cluster: string;
  kind: OffsetChange["kind"];
  group: LiveGroup;
  logs: Logs;
  moves: Move[];
}

/** The old offsets are stored before the new ones are written, so that whatever happens can be undone. */
export async function applyMoves(context: AuditingContext, change: Change): Promise<OffsetPlan> {
  const { cluster, kind, group, logs, moves } = change;
  const { database, history } = context.services;
  const monitor = monitorOf(context, cluster);
  const changed = moves.filter(isChange);
  const journal = new Journal(database, logs.clusterId, group.name);
  const actor = context.actor?.name ?? null;
  const id = changed.length > 0 ? await journal.add({ actor, kind }, changed, logs) : null;
  context.noteInAudit({ before: offsetsOf(changed, "before"), after: offsetsOf(changed, "after") });

  // A commit that stays is written too, which renews it against expiry.
  const writes = moves
    .filter(({ before, after }) => before ?? after)
    .map(({ topic, partition, after }) => ({ topic, partition, commit: after }));
  let written = 0;
  await writeCommits(group, writes, () => written++).catch(async (error: Error) => {
    if (written > 0) {
      throw refusal("OFFSETS_PARTLY_CHANGED", {
        changed: written,
        total: writes.length,
        detail: error.message,
      });
    }
    // After a lost connection or a time-out, the change may have been made.
    const isRefused = error instanceof KafkaError && error.code !== ErrorCode.RequestTimedOut;
    if (isRefused && id !== null) await journal.remove(id);
    throw hasCode(error, ...IN_USE) ? inUse(await readGroup(monitor.client, group.name)) : error;
  });

  if (changed.length > 0) {
    const detail = byTopic(changed)
      .map(({ topic }) => topic)
      .join(", ");
    history.mark(cluster, {
      time: Date.now(),
      type: "offset-reset",
      kind: "group",
      name: group.name,
      detail,
    });
    await Promise.all([monitor.showChange(() => true), journal.dropOldest()]);
  }
  return toPlan(moves, id);
}
