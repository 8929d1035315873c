import { type ConfigDefinition, TOPIC_CONFIGS, type TopicConfigKey } from "@/lib/wire/configs";
import { ConfigResourceType, ConfigSource } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { BROKER_CONFIGS, GROUP_CONFIGS } from "../config/catalogue";
import type { Configs, ResolvedConfig, Synonym } from "../config/configs";
import { withoutListenerPrefix } from "../config/settings";
import type { Overrides } from "../controller/metadata";
import { Refusal } from "../refusal";
import type { Operation, Rights } from "../security/authorizer";
import { getOrCreate } from "../system/maps";

const CONFIG_TYPES = { boolean: 1, string: 2, int: 3, short: 4, long: 5, double: 6, list: 7, password: 9 };

export interface ConfigResource {
  resourceType: number;
  resourceName: string;
}

export type ConfigEntry = ReturnType<typeof entry>;

/** A secret's value never leaves the broker, nor do those of its synonyms. */
function entry(
  name: string,
  { type }: ConfigDefinition,
  { value, source, synonyms }: ResolvedConfig,
  readOnly = false,
) {
  const isSensitive = type === "password";
  return {
    name,
    value: isSensitive ? null : value,
    readOnly,
    configSource: source,
    isSensitive,
    synonyms: synonyms.map((synonym) => ({ ...synonym, value: isSensitive ? null : synonym.value })),
    configType: CONFIG_TYPES[type],
  };
}

/** For one request, in which thousands of topics tend to have the same overrides. */
export function topicEntriesOf(configs: Configs): (overrides: Overrides) => ConfigEntry[] {
  const known = new Map<string, ConfigEntry[]>();
  return (overrides) =>
    getOrCreate(known, JSON.stringify(overrides), () =>
      Object.entries(TOPIC_CONFIGS).map(([key, definition]) =>
        entry(key, definition, configs.ofTopic(overrides, key as TopicConfigKey)),
      ),
    );
}

/** The empty name stands for the whole cluster, which shows only what was set on it. */
export function brokerEntries(configs: Configs, name: string): ConfigEntry[] {
  const ofCluster = configs.overrides(ConfigResourceType.Broker, "");
  const keys =
    name === "" ? Object.keys(ofCluster) : new Set([...BROKER_CONFIGS.keys(), ...configs.given.keys()]);
  return [...keys].sort().flatMap((key) => {
    const definition = BROKER_CONFIGS.get(withoutListenerPrefix(key));
    const resolved = configs.ofBroker(key);
    const synonyms = resolved.synonyms.filter(({ source }) => source === ConfigSource.DynamicDefaultBroker);
    const shown = name === "" ? { ...(synonyms[0] as Synonym), synonyms } : resolved;
    return definition ? entry(key, definition, shown, !definition.dynamic) : [];
  });
}

export function groupEntries(configs: Configs, groupId: string): ConfigEntry[] {
  const keys = Object.keys(GROUP_CONFIGS) as (keyof typeof GROUP_CONFIGS)[];
  return keys.map((key) => entry(key, { type: "int", default: null }, configs.ofGroup(groupId, key)));
}

/** Refuses a resource that the client may not touch, or that has no settings here. */
export function checkResource(
  { resourceType, resourceName }: ConfigResource,
  configs: Configs,
  rights: Rights,
  operation: Operation,
): void {
  if (resourceType === ConfigResourceType.Topic) {
    rights.demand(operation, "Topic", resourceName);
  } else if (resourceType === ConfigResourceType.Group) {
    rights.demand(operation, "Group", resourceName);
    if (resourceName === "") throw new Refusal(ErrorCode.InvalidRequest, "A group needs a name");
  } else {
    rights.demand(operation, "Cluster");
    if (resourceType !== ConfigResourceType.Broker) {
      throw new Refusal(
        ErrorCode.InvalidRequest,
        "Only topics, brokers and groups have settings on this broker",
      );
    }
    if (resourceName !== "" && resourceName !== `${configs.nodeId}`) {
      throw new Refusal(ErrorCode.InvalidRequest, `This is broker ${configs.nodeId}, not ${resourceName}`);
    }
  }
}
