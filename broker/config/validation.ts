import {
  type ConfigDefinition,
  configProblem,
  isTopicConfigKey,
  normalizeConfig,
  TOPIC_CONFIGS,
} from "@/lib/wire/configs";
import { ConfigResourceType } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import type { Overrides } from "../controller/metadata";
import { Refusal } from "../refusal";
import { BROKER_CONFIGS, type BrokerConfigKey, GROUP_CONFIGS } from "./catalogue";
import type { Configs } from "./configs";

const invalid = (message: string) => new Refusal(ErrorCode.InvalidConfig, message);

/** How a setting of a topic, a broker or a group may be overridden. Refuses one that may not. */
export function overridable(configs: Configs, resourceType: number, key: string): ConfigDefinition {
  if (resourceType === ConfigResourceType.Topic) {
    if (!isTopicConfigKey(key)) throw invalid(`Unknown topic config name: ${key}`);
    return TOPIC_CONFIGS[key];
  }
  if (resourceType === ConfigResourceType.Group) {
    if (!Object.hasOwn(GROUP_CONFIGS, key)) throw invalid(`Unknown group config name: ${key}`);
    const bound = (end: string) =>
      configs.number(key.replace("consumer.", `group.consumer.${end}.`) as BrokerConfigKey);
    return { type: "int", default: null, min: bound("min"), max: bound("max") };
  }
  const definition = BROKER_CONFIGS.get(key);
  if (!definition?.dynamic) {
    throw new Refusal(ErrorCode.InvalidRequest, `${key} cannot be changed while the broker runs`);
  }
  return definition;
}

/** A resource's whole set of overrides, checked and in the form in which Kafka prints them. */
export function checkOverrides(
  configs: Configs,
  resourceType: number,
  entries: Iterable<readonly [string, string | null]>,
): Overrides {
  const overrides: Overrides = {};
  for (const [key, value] of entries) {
    const definition = overridable(configs, resourceType, key);
    const problem = value === null ? "it must not be null" : configProblem(definition, value);
    if (value === null || problem) {
      const code =
        resourceType === ConfigResourceType.Broker ? ErrorCode.InvalidRequest : ErrorCode.InvalidConfig;
      throw new Refusal(code, `Invalid value ${value} for configuration ${key}: ${problem}`);
    }
    overrides[key] = normalizeConfig(definition, value);
  }
  if (resourceType === ConfigResourceType.Topic) checkTogether(configs, overrides);
  if (resourceType === ConfigResourceType.Group) checkGroupTimes(configs, overrides);
  return overrides;
}

function checkTogether(configs: Configs, overrides: Overrides): void {
  const { minCompactionLagMs, maxCompactionLagMs } = configs.logConfig(overrides);
  if (minCompactionLagMs > maxCompactionLagMs) {
    throw invalid("min.compaction.lag.ms must not be greater than max.compaction.lag.ms");
  }
  if (overrides["remote.storage.enable"] === "true") throw invalid("This broker has no tiered storage");
}

/** Otherwise every member would be put out between two of its heartbeats. */
function checkGroupTimes(configs: Configs, overrides: Overrides): void {
  const effective = (key: keyof typeof GROUP_CONFIGS) =>
    Number(overrides[key] ?? configs.text(GROUP_CONFIGS[key]));
  if (effective("consumer.session.timeout.ms") <= effective("consumer.heartbeat.interval.ms")) {
    throw invalid("consumer.session.timeout.ms must be greater than consumer.heartbeat.interval.ms");
  }
}
