import { type ConfigDefinition, MAX_LONG } from "./definition";

export interface TopicConfigDefinition extends ConfigDefinition {
  default: string;
  /** The broker setting that gives this one its value where the topic has none. */
  brokerKey?: string;
}

const define = (
  type: ConfigDefinition["type"],
  fallback: string | number | boolean,
  brokerKey?: string,
  limits: Partial<ConfigDefinition> = {},
): TopicConfigDefinition => ({ ...limits, type, default: `${fallback}`, brokerKey });

const ms = (fallback: string | number, min: number, brokerKey: string) =>
  define("long", fallback, brokerKey, { unit: "ms", min });

const size = (type: "int" | "long", fallback: number, min: number | undefined, brokerKey: string) =>
  define(type, fallback, brokerKey, { unit: "bytes", min });

const DAY_MS = 86_400_000;
const MAX_ARRAY_BYTES = 2_147_483_639;
const throttledReplicas = define("list", "", undefined, { pattern: /^(\*|(\d+:\d+)?)$/ });

/** Every topic setting of Kafka 4.4. */
export const TOPIC_CONFIGS = {
  "cleanup.policy": define("list", "delete", "log.cleanup.policy", { allowed: ["compact", "delete"] }),
  "compression.gzip.level": define("int", -1, "compression.gzip.level", { pattern: /^(-1|\+?0*[1-9])$/ }),
  "compression.lz4.level": define("int", 9, "compression.lz4.level", { min: 1, max: 17 }),
  "compression.type": define("string", "producer", "compression.type", {
    allowed: ["uncompressed", "zstd", "lz4", "snappy", "gzip", "producer"],
  }),
  "compression.zstd.level": define("int", 3, "compression.zstd.level", { min: -131_072, max: 22 }),
  "delete.retention.ms": ms(DAY_MS, 0, "log.cleaner.delete.retention.ms"),
  "errors.deadletterqueue.group.enable": define("boolean", false),
  "file.delete.delay.ms": ms(60_000, 0, "log.segment.delete.delay.ms"),
  "flush.messages": define("long", MAX_LONG, "log.flush.interval.messages", { min: 1 }),
  "flush.ms": ms(MAX_LONG, 0, "log.flush.interval.ms"),
  "follower.replication.throttled.replicas": throttledReplicas,
  "index.interval.bytes": size("int", 4096, 0, "log.index.interval.bytes"),
  "leader.replication.throttled.replicas": throttledReplicas,
  "local.retention.bytes": size("long", -2, -2, "log.local.retention.bytes"),
  "local.retention.ms": ms(-2, -2, "log.local.retention.ms"),
  "max.compaction.lag.ms": ms(MAX_LONG, 1, "log.cleaner.max.compaction.lag.ms"),
  "max.decompressed.message.bytes": {
    ...size("int", MAX_ARRAY_BYTES, 1, "max.decompressed.message.bytes"),
    max: MAX_ARRAY_BYTES,
  },
  "max.message.bytes": size("int", 1_048_588, 0, "message.max.bytes"),
  "message.timestamp.after.max.ms": ms(3_600_000, 0, "log.message.timestamp.after.max.ms"),
  "message.timestamp.before.max.ms": ms(MAX_LONG, 0, "log.message.timestamp.before.max.ms"),
  "message.timestamp.type": define("string", "CreateTime", "log.message.timestamp.type", {
    allowed: ["CreateTime", "LogAppendTime"],
  }),
  "min.cleanable.dirty.ratio": define("double", 0.5, "log.cleaner.min.cleanable.ratio", { min: 0, max: 1 }),
  "min.compaction.lag.ms": ms(0, 0, "log.cleaner.min.compaction.lag.ms"),
  "min.insync.replicas": define("int", 1, "min.insync.replicas", { min: 1 }),
  preallocate: define("boolean", false, "log.preallocate"),
  "remote.copy.lag.bytes": size("long", -1, -1, "log.remote.copy.lag.bytes"),
  "remote.copy.lag.ms": ms(0, -1, "log.remote.copy.lag.ms"),
  "remote.log.copy.disable": define("boolean", false),
  "remote.log.delete.on.disable": define("boolean", false),
  "remote.storage.enable": define("boolean", false),
  "retention.bytes": size("long", -1, undefined, "log.retention.bytes"),
  "retention.ms": ms(7 * DAY_MS, -1, "log.retention.ms"),
  "segment.bytes": size("int", 1024 ** 3, 1024 ** 2, "log.segment.bytes"),
  "segment.index.bytes": size("int", 10 * 1024 ** 2, 4, "log.index.size.max.bytes"),
  "segment.jitter.ms": ms(0, 0, "log.roll.jitter.ms"),
  "segment.ms": ms(7 * DAY_MS, 1, "log.roll.ms"),
  "unclean.leader.election.enable": define("boolean", false, "unclean.leader.election.enable"),
} satisfies Record<string, TopicConfigDefinition>;

export type TopicConfigKey = keyof typeof TOPIC_CONFIGS;

export const isTopicConfigKey = (key: string): key is TopicConfigKey => Object.hasOwn(TOPIC_CONFIGS, key);
