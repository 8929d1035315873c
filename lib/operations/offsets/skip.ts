import { setTimeout as delay } from "node:timers/promises";
import { isRefusal, refusal } from "@/lib/contract/errors";
import type { KafkaClient } from "@/lib/kafka/client";
import type { LiveGroup } from "@/lib/kafka/commits";
import { throwIfFailed } from "@/lib/kafka/errors";
import { fetchBatches } from "@/lib/kafka/records";
import { walkToData } from "@/lib/monitor/probe-walk";
import { readBatchHeader, readRecords, splitBatches } from "@/lib/wire/records";
import { requireAccess } from "../access";
import { operations } from "../implement";
import { type Log, readLogs } from "../topics/log-places";
import { applyMoves, inUse, withGroup } from "./apply";
import { openDeadLetters } from "./dead-letter";

/** A consumer that crashes and restarts leaves its group empty only for a moment. */
const POLL_MS = 100;
const FETCH_LIMITS = { maxBytes: 1024 * 1024, partitionMaxBytes: 1024 * 1024 };

/** What a consumer gets first from this offset: the commit may rest on a marker, or in a gap left by compaction. */
async function recordFrom(client: KafkaClient, log: Log, from: bigint, readsAborted = false) {
  const { leader, topic, partition, logStart, logEnd } = log;
  for (let offset = from; offset >= logStart && offset < logEnd; ) {
    const positions = [{ topic, partitions: [{ partition, offset }] }];
    const [answer] = await fetchBatches(client.lane("skip"), leader, positions, FETCH_LIMITS);
    const fetched = answer?.partitions[0];
    throwIfFailed(fetched);
    if (!fetched?.records?.length) return undefined;
    const { next, found } = walkToData(
      readsAborted ? { ...fetched, abortedTransactions: null } : fetched,
      Number(offset),
    );
    const batch =
      found && [...splitBatches(fetched.records)].find((each) => readBatchHeader(each).lastOffset >= next);
    const record = batch && readRecords(batch).find((each) => each.offset >= next);
    if (record) return record;
    const after = BigInt(batch ? readBatchHeader(batch).lastOffset + 1 : next);
    if (after === offset) return undefined;
    offset = after;
  }
  return undefined;
}

/**
 * A group may be stuck on an aborted record, as Java reads those by default. The good record after it must not be
 * lost then, and the aborted one must not be copied, so only the aborted ones are passed.
 */
async function passage(client: KafkaClient, log: Log, from: bigint) {
  const first = await recordFrom(client, log, from, true);
  const good = first && (await recordFrom(client, log, first.offset));
  if (first?.offset === good?.offset) return good && { record: good, next: good.offset + 1n };
  return first && { record: undefined, next: good?.offset ?? first.offset + 1n };
}

export const skip = operations.offsets.skip.handler(async ({ input, context }) => {
  const { cluster, topic, partition, offset, deadLetterTopic } = input;
  requireAccess(context, { cluster, topic, role: "operator" });
  const deadline = performance.now() + input.waitSeconds * 1000;
  const deadLetters =
    deadLetterTopic === undefined ? undefined : await openDeadLetters(context, input, deadLetterTopic);

  function commitOf(group: LiveGroup) {
    const commit = group.commits.get(input);
    if (commit?.offset === BigInt(offset)) return commit;
    if (!group.protocol) throw refusal("GROUP_NOT_FOUND", { group: group.name });
    throw refusal("OFFSETS_MOVED", { group: group.name, topic, partition });
  }

  // Whatever can be refused is refused before the user stops their consumers for it.
  const { logs, log, record, next } = await withGroup(context, input, async (group, client) => {
    const logs = await readLogs(client, [{ topic, partitions: [partition] }]);
    const log = logs.logs[0] as Log;
    const found = await passage(client, log, commitOf(group).offset);
    if (!found) throw refusal("NOTHING_TO_SKIP", { topic, partition, offset });
    return { logs, log, ...found };
  });
  const copyOnce = record && deadLetters?.prepare(record);

  const attempt = () =>
    withGroup(context, input, async (group) => {
      const before = commitOf(group);
      if (group.members.length > 0) throw inUse(group);
      // The copy comes first, so that the record is never passed without it.
      await copyOnce?.();
      const moves = [{ ...log, before, after: { offset: next, metadata: before.metadata } }];
      return applyMoves(context, { cluster, kind: "skip", group, logs, moves });
    });
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isRefusal(error) || error.code !== "GROUP_NOT_EMPTY") throw error;
      await delay(POLL_MS);
      if (performance.now() > deadline || context.signal.aborted) throw error;
    }
  }
});
