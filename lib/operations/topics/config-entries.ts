import { refusal } from "@/lib/contract/errors";
import type { ConfigEntry } from "@/lib/contract/topics-configs";
import type { KafkaClient } from "@/lib/kafka/client";
import {
  type Config,
  describeBrokerConfigs,
  describeManyTopics,
  describeTopicConfigs,
} from "@/lib/kafka/configs";
import { throwIfFailed, unanswered } from "@/lib/kafka/errors";
import { isTopicConfigKey, TOPIC_CONFIGS } from "@/lib/wire/configs";
import { ConfigSource } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";

const SOURCES: Record<number, ConfigEntry["source"]> = {
  [ConfigSource.Topic]: "topic",
  [ConfigSource.DynamicBroker]: "broker",
  [ConfigSource.DynamicDefaultBroker]: "cluster",
  [ConfigSource.StaticBroker]: "static",
  [ConfigSource.Default]: "default",
};

/** In Kafka's order of precedence. */
const TIME_UNITS = [
  [".ms", 1n],
  [".minutes", 60_000n],
  [".hours", 3_600_000n],
] as const;

/** A setting in milliseconds may fall back on one in minutes or hours. */
function inMilliseconds({ name, value }: { name: string; value: string | null }): string | null {
  const [, ms = 1n] = TIME_UNITS.find(([suffix]) => name.endsWith(suffix)) ?? [];
  return value && /^\d+$/.test(value) ? String(BigInt(value) * ms) : value;
}

function toEntry({
  name,
  value,
  configSource,
  synonyms,
  readOnly,
  isSensitive,
  documentation,
}: Config): ConfigEntry {
  const next = synonyms.find(({ source }) => source !== configSource);
  return {
    name,
    value: isSensitive ? null : value,
    source: SOURCES[configSource] ?? "unknown",
    fallback: isSensitive || !next ? null : name.endsWith(".ms") ? inMilliseconds(next) : next.value,
    readOnly,
    sensitive: isSensitive,
    documentation,
  };
}

export const toEntries = (configs: Config[]) =>
  configs.map(toEntry).sort((a, b) => (a.name < b.name ? -1 : 1));

/** Kafka lists no synonym for a default that is given in minutes or hours, as that of `retention.ms` is. */
function defaultOf(name: string, brokerConfigs: Config[] | undefined): string | null {
  if (!isTopicConfigKey(name)) return null;
  const { brokerKey, default: builtIn } = TOPIC_CONFIGS[name];
  if (!brokerKey) return builtIn;
  if (!brokerConfigs) return null;
  for (const [suffix] of TIME_UNITS) {
    const config = brokerConfigs.find((each) => each.name === brokerKey.replace(/\.ms$/, suffix));
    if (config?.value) return inMilliseconds(config);
  }
  return builtIn;
}

async function anyBrokersConfigs(client: KafkaClient): Promise<Config[] | undefined> {
  const { brokers } = await client.metadata([]);
  return Promise.any(brokers.map(({ nodeId }) => describeBrokerConfigs(client, nodeId))).catch(
    ({ errors }: AggregateError) => void errors.forEach(unanswered),
  );
}

async function fillFallbacks(client: KafkaClient, entries: ConfigEntry[]): Promise<void> {
  const isOpen = ({ source, fallback }: ConfigEntry) => source === "topic" && fallback === null;
  const brokerConfigs = entries.some(isOpen) ? await anyBrokersConfigs(client) : undefined;
  for (const entry of entries) {
    if (isOpen(entry)) entry.fallback = defaultOf(entry.name, brokerConfigs);
    else if (entry.source !== "topic") entry.fallback = entry.value;
  }
}

export async function readTopicEntries(client: KafkaClient, topic: string): Promise<ConfigEntry[]> {
  const entries = toEntries(await describeTopicConfigs(client, topic));
  await fillFallbacks(client, entries);
  return entries;
}

/** Some settings of each topic, without their documentation. */
export async function readManyTopics(client: KafkaClient, topics: string[], names: string[]) {
  const settings = (await describeManyTopics(client, topics, names, true)).map((result) => {
    const topic = result.resourceName;
    if (result.errorCode === ErrorCode.UnknownTopicOrPartition) throw refusal("TOPIC_NOT_FOUND", { topic });
    throwIfFailed(result);
    return { topic, entries: toEntries(result.configs) };
  });
  await fillFallbacks(
    client,
    settings.flatMap(({ entries }) => entries),
  );
  return settings.sort((a, b) => (a.topic < b.topic ? -1 : 1));
}
