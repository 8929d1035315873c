export type ConfigType = "boolean" | "string" | "int" | "short" | "long" | "double" | "list" | "password";

/** A Kafka setting: what it takes and what it is when nobody has set it. */
export interface ConfigDefinition {
  type: ConfigType;
  default: string | null;
  unit?: "ms" | "bytes";
  min?: number;
  max?: number;
  /** The only values, or for a list the only entries, that are accepted. */
  allowed?: readonly string[];
  /** What a string, or each entry of a list, must look like. */
  pattern?: RegExp;
}

export const MAX_INT = "2147483647";
export const MAX_LONG = "9223372036854775807";

const INTEGER_BITS: Partial<Record<ConfigType, number>> = { short: 16, int: 32, long: 64 };
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export const splitList = (value: string): string[] =>
  value.trim() === "" ? [] : value.split(",").map((entry) => entry.trim());

/** Why Kafka would refuse the value, or undefined if it would take it. */
export function configProblem(definition: ConfigDefinition, raw: string): string | undefined {
  const { type, min, max, allowed, pattern } = definition;
  const value = raw.trim();
  const bits = INTEGER_BITS[type];
  if (bits && !(/^[+-]?\d{1,40}$/.test(value) && BigInt.asIntN(bits, BigInt(value)) === BigInt(value))) {
    return `it must be a whole number that fits ${bits} bits`;
  }
  if (type === "double" && !DECIMAL.test(value)) return "it must be a number";
  if (type === "boolean" && !/^(true|false)$/i.test(value)) return "it must be true or false";
  if (min !== undefined && Number(value) < min) return `it must be at least ${min}`;
  if (max !== undefined && Number(value) > max) return `it must be at most ${max}`;

  const entries = type === "list" ? splitList(value) : [value];
  if (allowed && entries.some((entry) => !allowed.includes(entry))) {
    return `it must be ${type === "list" ? "a list of" : "one of"} ${allowed.join(", ")}`;
  }
  if (pattern && entries.some((entry) => !pattern.test(entry))) return "it is not in the expected form";
  return undefined;
}

/** A valid value as Kafka prints it. */
export function normalizeConfig({ type }: ConfigDefinition, raw: string): string {
  const value = raw.trim();
  if (INTEGER_BITS[type]) return BigInt(value).toString();
  if (type === "double")
    return Number.isInteger(Number(value)) ? Number(value).toFixed(1) : `${Number(value)}`;
  if (type === "boolean") return value.toLowerCase();
  return type === "list" ? [...new Set(splitList(value))].join(",") : value;
}
