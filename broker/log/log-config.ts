import { splitList, type TopicConfigKey } from "@/lib/wire/configs";
import { Codec } from "@/lib/wire/records";

export type LogConfig = ReturnType<typeof parseLogConfig>;

const TARGET_CODECS: Record<string, number> = { ...Codec, uncompressed: Codec.none };
/** A look-up reads from one index entry to the next, so their distance is bounded whatever the topic says. */
const MAX_INDEX_INTERVAL_BYTES = 64 * 1024;

/** A topic's settings in the form that the log uses. */
export function parseLogConfig(read: (key: TopicConfigKey) => string) {
  const number = (key: TopicConfigKey) => Number(read(key));
  const unlessNegative = (key: TopicConfigKey) => (number(key) < 0 ? Number.POSITIVE_INFINITY : number(key));
  const policies = splitList(read("cleanup.policy"));
  const compression = read("compression.type");
  return {
    compacts: policies.includes("compact"),
    deletes: policies.includes("delete"),
    /** Undefined keeps the producer's. */
    codec: TARGET_CODECS[compression],
    codecLevel: number(compression === "gzip" ? "compression.gzip.level" : "compression.zstd.level"),
    deleteRetentionMs: number("delete.retention.ms"),
    flushMessages: number("flush.messages"),
    flushMs: number("flush.ms"),
    indexIntervalBytes: Math.min(number("index.interval.bytes"), MAX_INDEX_INTERVAL_BYTES),
    logAppendTime: read("message.timestamp.type") === "LogAppendTime",
    maxBatchBytes: number("max.message.bytes"),
    maxCompactionLagMs: number("max.compaction.lag.ms"),
    maxDecompressedRecordBytes: number("max.decompressed.message.bytes"),
    minCleanableRatio: number("min.cleanable.dirty.ratio"),
    minInSyncReplicas: number("min.insync.replicas"),
    minCompactionLagMs: number("min.compaction.lag.ms"),
    retentionBytes: unlessNegative("retention.bytes"),
    retentionMs: unlessNegative("retention.ms"),
    segmentBytes: number("segment.bytes"),
    segmentJitterMs: Math.min(number("segment.jitter.ms"), number("segment.ms")),
    segmentMs: number("segment.ms"),
    timestampAfterMaxMs: number("message.timestamp.after.max.ms"),
    timestampBeforeMaxMs: number("message.timestamp.before.max.ms"),
  };
}
