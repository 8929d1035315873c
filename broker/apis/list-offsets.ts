import { IsolationLevel, OffsetTimestamp } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { ListOffsets } from "@/lib/wire/messages";
import { epochAt, findByTime, findLatestRecord, type TimedOffset } from "../log/lookup";
import type { PartitionLog } from "../log/partition-log";
import { outcomeOf, Refusal } from "../refusal";
import { groupBy, repeated, uniqueBy } from "../system/maps";
import { defineHandler } from "./handler";
import { checkLeaderEpoch, findTopic, logOf } from "./partitions";

const NOT_FOUND: TimedOffset = { offset: -1, timestamp: -1, leaderEpoch: -1 };

/** The version from which each of the special timestamps is understood. */
const FIRST_VERSIONS = new Map<bigint, number>([
  [OffsetTimestamp.Latest, 1],
  [OffsetTimestamp.Earliest, 1],
  [OffsetTimestamp.MaxTimestamp, 7],
  [OffsetTimestamp.EarliestLocal, 8],
  [OffsetTimestamp.LatestTiered, 9],
  [OffsetTimestamp.EarliestPendingUpload, 11],
]);

/** Never points past what the client could fetch. A time after the last record gives offset -1. */
export const listOffsets = defineHandler(ListOffsets, ({ topics, isolationLevel }, broker, call) => ({
  topics: Array.from(
    groupBy(topics, ({ name }) => name),
    ([name, entries]) => {
      const partitions = entries.flatMap((entry) => entry.partitions);
      const askedTwice = repeated(partitions.map(({ partitionIndex }) => partitionIndex));
      return {
        name,
        partitions: uniqueBy(partitions, ({ partitionIndex }) => partitionIndex).map(
          ({ partitionIndex, timestamp, currentLeaderEpoch }) => {
            try {
              const topic = findTopic(broker, call, "Describe", name);
              if (askedTwice.has(partitionIndex)) throw new Refusal(ErrorCode.InvalidRequest);
              if (
                timestamp < 0n &&
                call.version < (FIRST_VERSIONS.get(timestamp) ?? Number.POSITIVE_INFINITY)
              ) {
                throw new Refusal(ErrorCode.UnsupportedVersion);
              }
              const log = logOf(topic, partitionIndex);
              checkLeaderEpoch(log, currentLeaderEpoch);
              const limit =
                isolationLevel === IsolationLevel.ReadCommitted ? log.lastStableOffset : log.highWatermark;
              const found = lookUp(log, timestamp, limit);
              return {
                partitionIndex,
                errorCode: ErrorCode.None,
                timestamp: BigInt(found.timestamp),
                offset: BigInt(found.offset),
                leaderEpoch: found.leaderEpoch,
              };
            } catch (error) {
              return { partitionIndex, errorCode: outcomeOf(error).errorCode };
            }
          },
        ),
      };
    },
  ),
}));

function lookUp(log: PartitionLog, timestamp: bigint, limit: number): TimedOffset {
  if (timestamp === OffsetTimestamp.Latest)
    return { offset: limit, timestamp: -1, leaderEpoch: log.leaderEpoch };
  if (timestamp === OffsetTimestamp.Earliest || timestamp === OffsetTimestamp.EarliestLocal) {
    return { offset: log.startOffset, timestamp: -1, leaderEpoch: epochAt(log, log.startOffset) };
  }
  if (timestamp < OffsetTimestamp.MaxTimestamp) return NOT_FOUND;
  const found = timestamp < 0n ? findLatestRecord(log) : findByTime(log, Number(timestamp));
  return found && found.offset < limit ? found : NOT_FOUND;
}
