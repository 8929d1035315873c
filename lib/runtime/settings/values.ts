import { isIP } from "node:net";
import { parseInput } from "@/lib/contract/format-input";
import { CLUSTER_NAME } from "@/lib/contract/limits";
import { parseAddresses } from "@/lib/kafka/address";

// Each reader throws what the value must be; its caller adds where the value came from.

export function text(value: string): string {
  if (value === "") throw new Error("must not be empty");
  return value;
}

export const wholeNumber = (min: number, max: number) => (value: string) => {
  if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
  throw new Error(`must be a whole number from ${min} to ${max}, not "${value}"`);
};

export const port = wholeNumber(0, 65_535);

export function yesOrNo(value: string): boolean {
  if (/^(true|yes|on|1)$/i.test(value)) return true;
  if (/^(false|no|off|0)$/i.test(value)) return false;
  throw new Error(`must be true or false, not "${value}"`);
}

export const oneOf =
  <const Choice extends string>(...choices: Choice[]) =>
  (value: string) => {
    const choice = choices.find((candidate) => candidate === value.toLowerCase());
    if (choice === undefined) throw new Error(`must be one of ${choices.join(", ")}, not "${value}"`);
    return choice;
  };

/** A bare number is refused: read as milliseconds, `--history-retention 30` would delete everything. */
function milliseconds(value: string): number {
  const parsed = parseInput(value, "duration");
  return "value" in parsed && /[a-z]$/i.test(value) ? Number(parsed.value) : Number.NaN;
}

export const duration = (min: string, max: string) => (value: string) => {
  const amount = milliseconds(value);
  if (amount >= milliseconds(min) && amount <= milliseconds(max)) return amount;
  throw new Error(`must be a time with its unit, from ${min} to ${max}, not "${value}"`);
};

export function siteUrl(value: string): string {
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new Error(`must be like https://osprey.example.com, with no path, not "${value}"`);
}

export const isLoopback = ({ hostname }: URL) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

export function issuerUrl(value: string): string {
  const url = URL.parse(value);
  if (url && (url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url)))) return value;
  throw new Error(`must be an https:// address, not "${value}"`);
}

export function ldapUrl(value: string): string {
  if (/^ldaps?:\/\/[^/@\s]+\/?$/.test(value) && URL.canParse(value)) return value;
  throw new Error(`must be like ldaps://ldap.example.com, not "${value}"`);
}

export function addressRange(value: string): string {
  const [, address = "", bits] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(value) ?? [];
  const family = isIP(address);
  if (family && Number(bits ?? 0) <= (family === 4 ? 32 : 128)) return value;
  throw new Error(`must be an IP address or a range such as 10.0.0.0/8, not "${value}"`);
}

export function hostName(value: string): string {
  if (/^[\w.-]+$/.test(value)) return value;
  throw new Error(`must be a host name with no port, not "${value}"`);
}

export function keyAndValue(entry: string, form = "KEY=VALUE"): [string, string] {
  const [, key, value] = /^([^=]*[^=\s])\s*=(.*)$/s.exec(entry) ?? [];
  if (key === undefined || value === undefined) throw new Error(`must be ${form}, not "${entry}"`);
  return [key, value.trim()];
}

export const forCluster =
  (what: string) =>
  (entry: string): [string, string] => {
    const [name, value] = keyAndValue(entry, `NAME=${what}`);
    if (CLUSTER_NAME.test(name)) return [name, value];
    throw new Error(`needs a name of up to 64 letters, digits, dots, dashes and underscores, not "${name}"`);
  };

export function cluster(entry: string) {
  const [name, bootstrapServers] = forCluster("HOST:PORT")(entry);
  try {
    parseAddresses(bootstrapServers);
  } catch {
    throw new Error(`needs HOST:PORT addresses for ${name}, not "${bootstrapServers}"`);
  }
  return { name, bootstrapServers };
}
