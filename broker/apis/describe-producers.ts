import { ErrorCode } from "@/lib/wire/errors";
import { DescribeProducers } from "@/lib/wire/messages";
import { isValidTopicName } from "../controller/topics";
import { attempt, Refusal } from "../refusal";
import { uniqueBy } from "../system/maps";
import { defineHandler } from "./handler";
import { findTopic, logOf } from "./partitions";

/** A producer's open transaction shows as the offset at which it holds readers back. */
export const describeProducers = defineHandler(DescribeProducers, ({ topics }, broker, call) => {
  const describe = (name: string, partition: number) => {
    if (!isValidTopicName(name)) throw new Refusal(ErrorCode.InvalidTopicException);
    const { byId, open } = logOf(findTopic(broker, call, "Read", name), partition).producers;
    const activeProducers = Array.from(
      byId,
      ([producerId, { epoch, batches, lastTimestamp, coordinatorEpoch }]) => ({
        producerId,
        producerEpoch: epoch,
        lastSequence: batches.at(-1)?.lastSequence,
        lastTimestamp: BigInt(lastTimestamp),
        coordinatorEpoch,
        currentTxnStartOffset: BigInt(open.get(producerId) ?? -1),
      }),
    );
    return { activeProducers };
  };
  return {
    topics: uniqueBy(topics, ({ name }) => name).map(({ name, partitionIndexes }) => ({
      name,
      partitions: uniqueBy(partitionIndexes).map((partitionIndex) => ({
        partitionIndex,
        activeProducers: [],
        ...attempt(() => describe(name, partitionIndex)),
      })),
    })),
  };
});
