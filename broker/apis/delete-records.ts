import { ErrorCode } from "@/lib/wire/errors";
import { DeleteRecords } from "@/lib/wire/messages";
import type { Draft } from "../controller/controller";
import type { PartitionMetadata } from "../controller/metadata";
import type { PartitionLog } from "../log/partition-log";
import { attempt, outcomeOf, Refusal } from "../refusal";
import { defineHandler } from "./handler";
import { findTopic, logOf } from "./partitions";

const HIGH_WATERMARK = -1n;

/** The new start is on disk, and readers are held to it, when this answers. Whole segments go afterwards. */
export const deleteRecords = defineHandler(DeleteRecords, async ({ topics }, broker, call) => {
  const plan = (draft: Draft) => {
    const changed = new Map<string, PartitionMetadata[]>();
    const replies = topics.map(({ name, partitions }) => ({
      name,
      partitions: partitions.map(({ partitionIndex, offset }) => {
        const outcome = attempt(() => {
          const topic = findTopic(broker, call, "Delete", name);
          const log = logOf(topic, partitionIndex);
          const next = changed.get(name) ?? [...topic.metadata.partitions];
          const before = next[partitionIndex] as PartitionMetadata;
          const startOffset = Math.max(newStart(log, offset), log.startOffset, before.startOffset);
          next[partitionIndex] = { ...before, startOffset };
          if (startOffset > log.startOffset) changed.set(name, next);
          return { lowWatermark: BigInt(startOffset) };
        });
        return { partitionIndex, lowWatermark: -1n, ...outcome };
      }),
    }));
    for (const [name, partitions] of changed) {
      const topic = broker.topics.named(name);
      draft.put("topic", topic.id, { ...topic, partitions });
    }
    return replies;
  };
  const failAll = (error: unknown) =>
    topics.map(({ name, partitions }) => ({
      name,
      partitions: partitions.map(({ partitionIndex }) => ({
        partitionIndex,
        lowWatermark: -1n,
        ...outcomeOf(error),
      })),
    }));
  return { topics: await broker.controller.change(plan).catch(failAll) };
});

function newStart(log: PartitionLog, offset: bigint): number {
  if (!log.config.deletes && log.config.compacts) throw new Refusal(ErrorCode.PolicyViolation);
  const start = offset === HIGH_WATERMARK ? log.highWatermark : Number(offset);
  if (start < 0 || start > log.highWatermark) throw new Refusal(ErrorCode.OffsetOutOfRange);
  return start;
}
