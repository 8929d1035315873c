import type { TopicConfigKey } from "@/lib/wire/configs";

/** A dot in a message's key means nesting, so these keys have underscores in place of Kafka's dots. */
export type HelpKey<Name> = Name extends `${infer Head}.${infer Rest}` ? `${Head}_${HelpKey<Rest>}` : Name;

export const configHelp = {
  cleanup_policy:
    "How old messages go: delete drops them by age or size, compact keeps the latest of each key.",
  compression_gzip_level:
    "How hard gzip works, from 1 to 9, when the topic compresses with it; -1 is its usual level.",
  compression_lz4_level: "How hard lz4 works, from 1 to 17, when the topic compresses with it.",
  compression_type: "How batches are stored. Anything but producer may make the broker compress them again.",
  compression_zstd_level: "How hard zstd works, up to 22, when the topic compresses with it.",
  delete_retention_ms:
    "How long compaction keeps a tombstone. A slower reader may miss that the key was deleted.",
  errors_deadletterqueue_group_enable:
    "Lets share groups put the messages that they give up on into this topic.",
  file_delete_delay_ms:
    "How long a dropped segment’s files stay on disk, so that reads under way can finish.",
  flush_messages: "Forces a partition to disk after this many messages. A low number slows writes a lot.",
  flush_ms: "Forces a partition to disk once a message has waited this long.",
  follower_replication_throttled_replicas:
    "The replicas that copy at a limited rate during a reassignment, as partition:broker pairs, or * for all.",
  index_interval_bytes:
    "The distance between index entries. Less makes finding an offset quicker and the index larger.",
  leader_replication_throttled_replicas:
    "The replicas that send at a limited rate during a reassignment, as partition:broker pairs, or * for all.",
  local_retention_bytes:
    "How much of a tiered partition stays on the broker’s own disk; -2 follows retention.bytes.",
  local_retention_ms: "How long tiered messages stay on the broker’s own disk; -2 follows retention.ms.",
  max_compaction_lag_ms:
    "The longest that a replaced value may wait for compaction, however little else has changed.",
  max_decompressed_message_bytes:
    "The largest single message after unpacking. Set below what is stored already, it makes compaction fail.",
  max_message_bytes: "The largest batch that a producer may send, as compressed. Larger ones are refused.",
  message_downconversion_enable:
    "Lets the broker rewrite messages into an older format for very old consumers.",
  message_format_version: "The record format on disk. Brokers from Kafka 3.0 on ignore it.",
  message_timestamp_after_max_ms: "How far ahead of the broker’s clock a producer’s timestamp may be.",
  message_timestamp_before_max_ms: "How far behind the broker’s clock a producer’s timestamp may be.",
  message_timestamp_difference_max_ms:
    "How far from the broker’s clock a producer’s timestamp may be, either way.",
  message_timestamp_type:
    "Whose clock stamps a message: the producer’s (CreateTime) or the broker’s. Retention goes by it.",
  min_cleanable_dirty_ratio:
    "The share of a log that must be new before it is compacted. Less saves disk and costs work.",
  min_compaction_lag_ms:
    "How long a message is safe from compaction, so that prompt readers see every value.",
  min_insync_replicas: "With fewer replicas in sync than this, writes with acks=all are refused.",
  preallocate: "Reserves a segment’s whole size on disk when the segment is started.",
  remote_copy_lag_bytes:
    "A segment may go to remote storage once this much is written after it; -1 follows local retention.",
  remote_copy_lag_ms: "A segment may go to remote storage once it is this old; -1 follows local retention.",
  remote_log_copy_disable: "Stops new uploads to remote storage. What is there stays readable.",
  remote_log_delete_on_disable:
    "Must be true to turn tiered storage off, which then deletes the remote copies.",
  remote_storage_enable: "Moves older segments to remote storage, on clusters that have it.",
  retention_bytes:
    "How large each partition may grow before its oldest segments are deleted; -1 is no limit.",
  retention_ms: "How long messages are kept, whether or not anyone has read them; -1 is for ever.",
  segment_bytes: "The size at which a new log file is started. Retention and compaction work on whole files.",
  segment_index_bytes: "The room for a segment’s index. A full index starts a new segment early.",
  segment_jitter_ms:
    "Up to this much is taken off segment.ms at random, so that partitions do not all roll at once.",
  segment_ms:
    "The age at which a new log file is started, full or not, so that a quiet topic is cleaned up too.",
  unclean_leader_election_enable:
    "Lets a replica that is behind take over when no other can, losing the messages it lacks.",
} as const satisfies Record<HelpKey<TopicConfigKey>, string> & Record<string, string>;
