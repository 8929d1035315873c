import { TOPIC_CONFIGS, type TopicConfigKey } from "@/lib/wire/configs";
import { ConfigResourceType, ConfigSource } from "@/lib/wire/enums";
import { configKey, type Metadata, type Overrides } from "../controller/metadata";
import { type LogConfig, parseLogConfig } from "../log/log-config";
import { BROKER_CONFIGS, type BrokerConfigKey, COARSER_SYNONYMS, GROUP_CONFIGS } from "./catalogue";

export interface Synonym {
  name: string;
  value: string;
  source: number;
}

export interface ResolvedConfig {
  value: string | null;
  source: number;
  /** Every place that gives a value, the one that counts first. */
  synonyms: Synonym[];
}

/** Answers what a setting's value is and where it comes from: topic, broker, cluster, start-up or default. */
export class Configs {
  readonly nodeId: number;
  private readonly resolved = new Map<string, ResolvedConfig>();
  private readonly logConfigs = new Map<string, LogConfig>();

  constructor(
    readonly given: Map<string, string>,
    private readonly metadata: Metadata,
  ) {
    this.nodeId = nodeIdOf(given);
    metadata.watch("config", () => {
      this.resolved.clear();
      this.logConfigs.clear();
    });
  }

  text(key: BrokerConfigKey): string {
    return this.ofBroker(key).value ?? "";
  }

  number(key: BrokerConfigKey): number {
    return Number(this.text(key));
  }

  flag(key: BrokerConfigKey): boolean {
    return this.text(key) === "true";
  }

  ofListener(listener: string, key: BrokerConfigKey): string {
    return this.given.get(`listener.name.${listener.toLowerCase()}.${key}`) ?? this.text(key);
  }

  overrides(resourceType: number, name: string): Overrides {
    return this.metadata.config.get(configKey(resourceType, name)) ?? {};
  }

  ofBroker(key: string): ResolvedConfig {
    let resolved = this.resolved.get(key);
    if (!resolved) {
      const synonyms = this.brokerSynonyms(key);
      const own = synonyms.find(({ name }) => name === key);
      resolved = { value: own?.value ?? null, source: synonyms[0]?.source ?? ConfigSource.Default, synonyms };
      this.resolved.set(key, resolved);
    }
    return resolved;
  }

  ofTopic(overrides: Overrides, key: TopicConfigKey): ResolvedConfig {
    const { brokerKey, default: fallback } = TOPIC_CONFIGS[key];
    const synonyms = withOverride(
      overrides,
      key,
      ConfigSource.Topic,
      brokerKey ? this.ofBroker(brokerKey).synonyms : [],
    );
    const { name = key, value = fallback, source = ConfigSource.Default } = synonyms[0] ?? {};
    const unitMs = COARSER_SYNONYMS[brokerKey ?? ""]?.[name];
    return { value: unitMs ? `${Math.max(-1, Number(value) * unitMs)}` : value, source, synonyms };
  }

  ofGroup(groupId: string, key: keyof typeof GROUP_CONFIGS): ResolvedConfig {
    const overrides = this.overrides(ConfigResourceType.Group, groupId);
    const synonyms = withOverride(
      overrides,
      key,
      ConfigSource.Group,
      this.ofBroker(GROUP_CONFIGS[key]).synonyms,
    );
    return { ...(synonyms[0] as Synonym), synonyms };
  }

  /** Topics with the same overrides share one object. */
  logConfig(overrides: Overrides): LogConfig {
    const cacheKey = JSON.stringify(overrides);
    let config = this.logConfigs.get(cacheKey);
    if (!config) {
      config = parseLogConfig((key) => this.ofTopic(overrides, key).value ?? "");
      if (this.logConfigs.size > MAX_CACHED_LOG_CONFIGS) this.logConfigs.clear();
      this.logConfigs.set(cacheKey, config);
    }
    return config;
  }

  private brokerSynonyms(key: string): Synonym[] {
    const names = [key, ...Object.keys(COARSER_SYNONYMS[key] ?? {})];
    const ofNode = this.overrides(ConfigResourceType.Broker, `${this.nodeId}`);
    const ofCluster = this.overrides(ConfigResourceType.Broker, "");
    const levels: [number, (name: string) => string | null | undefined][] = [
      [ConfigSource.DynamicBroker, (name) => ofNode[name]],
      [ConfigSource.DynamicDefaultBroker, (name) => ofCluster[name]],
      [ConfigSource.StaticBroker, (name) => this.given.get(name)],
      [ConfigSource.Default, (name) => (name === key ? BROKER_CONFIGS.get(name)?.default : null)],
    ];
    return levels.flatMap(([source, read]) =>
      names.flatMap((name) => {
        const value = read(name);
        return typeof value === "string" ? { name, value, source } : [];
      }),
    );
  }
}

const MAX_CACHED_LOG_CONFIGS = 1000;

export const nodeIdOf = (given: Map<string, string>) =>
  Number(given.get("node.id") ?? given.get("broker.id") ?? 0);

function withOverride(overrides: Overrides, name: string, source: number, inherited: Synonym[]): Synonym[] {
  const value = overrides[name];
  return value === undefined ? inherited : [{ name, value, source }, ...inherited];
}
