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

/** Pages translate these by their code. */
export const CONFIG_FAULTS = {
  whole: "it must be a whole number that fits {bound} bits",
  number: "it must be a number",
  boolean: "it must be true or false",
  least: "it must be at least {bound}",
  most: "it must be at most {bound}",
  listOf: "it must be a list of {bound}",
  oneOf: "it must be one of {bound}",
  form: "it is not in the expected form",
} as const;

export interface ConfigFault {
  code: keyof typeof CONFIG_FAULTS;
  bound: string;
}

const fault = (code: ConfigFault["code"], bound: string | number = "") => ({ code, bound: String(bound) });

/** Why Kafka would refuse the value, or undefined if it would take it. */
export function configFault(definition: ConfigDefinition, raw: string): ConfigFault | undefined {
  const { type, min, max, allowed, pattern } = definition;
  const value = raw.trim();
  const bits = INTEGER_BITS[type];
  if (bits && !(/^[+-]?\d{1,40}$/.test(value) && BigInt.asIntN(bits, BigInt(value)) === BigInt(value))) {
    return fault("whole", bits);
  }
  if (type === "double" && !DECIMAL.test(value)) return fault("number");
  if (type === "boolean" && !/^(true|false)$/i.test(value)) return fault("boolean");
  if (min !== undefined && Number(value) < min) return fault("least", min);
  if (max !== undefined && Number(value) > max) return fault("most", max);

  const entries = type === "list" ? splitList(value) : [value];
  if (allowed && entries.some((entry) => !allowed.includes(entry))) {
    return fault(type === "list" ? "listOf" : "oneOf", allowed.join(", "));
  }
  if (pattern && entries.some((entry) => !pattern.test(entry))) return fault("form");
  return undefined;
}

export const faultText = ({ code, bound }: ConfigFault) => CONFIG_FAULTS[code].replace("{bound}", bound);

/** The same as a sentence. */
export function configProblem(definition: ConfigDefinition, raw: string): string | undefined {
  const found = configFault(definition, raw);
  return found && faultText(found);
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
