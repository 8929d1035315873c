import {
  type ConfigDefinition,
  type ConfigFault,
  configFault,
  isTopicConfigKey,
  MAX_LONG,
  normalizeConfig,
  TOPIC_CONFIGS,
} from "@/lib/wire/configs";
import { formatInput, type InputProblem, parseInput, type Quantity } from "./format-input";

const definitionOf = (name: string): ConfigDefinition | undefined =>
  isTopicConfigKey(name) ? TOPIC_CONFIGS[name] : undefined;

/** What a setting measures. Kafka ends such names in their unit, which covers brokers' settings too. */
export function configQuantity(name: string): Quantity | undefined {
  if (name.endsWith(".ms")) return "duration";
  if (name.endsWith(".bytes")) return "bytes";
  return ["int", "long"].includes(definitionOf(name)?.type ?? "") ? "count" : undefined;
}

/** The values to pick from, for a topic setting that has only a few. */
export function configChoices(name: string): readonly string[] | undefined {
  if (name === "cleanup.policy") return ["delete", "compact", "compact,delete"];
  const definition = definitionOf(name);
  return definition?.type === "boolean" ? ["true", "false"] : definition?.allowed;
}

export function isUnlimited(name: string, value: string): boolean {
  return value === MAX_LONG || (value === "-1" && /^(log\.)?(local\.)?retention\./.test(name));
}

/** Kafka's value in the unit that reads best, and loses nothing: "7 d" for 604800000. */
export function formatConfig(name: string, value: string): string {
  const quantity = configQuantity(name);
  return quantity && /^\d+$/.test(value) && value !== MAX_LONG ? formatInput(BigInt(value), quantity) : value;
}

export type ParsedConfig = { value: string } | { problem: InputProblem } | { refused: ConfigFault };

/** What was typed for a topic setting, as Kafka's own value. A key that Osprey does not know is the broker's to judge. */
export function parseConfig(name: string, text: string): ParsedConfig {
  const quantity = configQuantity(name);
  const parsed = quantity ? parseInput(text, quantity) : { value: text.trim() };
  if ("problem" in parsed) return parsed;
  const value = String(parsed.value);
  const definition = definitionOf(name);
  if (!definition) return { value };
  const refused = configFault(definition, value);
  return refused ? { refused } : { value: normalizeConfig(definition, value) };
}
