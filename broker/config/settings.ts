import { configProblem, normalizeConfig } from "@/lib/wire/configs";
import { StartError } from "../start-error";
import type { Report } from "../system/host";
import { BROKER_CONFIGS, isWithoutEffect } from "./catalogue";

/** `listener.name.LISTENER[.MECHANISM].KEY` overrides KEY for one listener. */
const LISTENER_PREFIX =
  /^listener\.name\.[^.]+\.(?:(?:plain|scram-sha-\d+)\.)?(?=ssl\.|sasl\.|connections\.max\.reauth)/;

export const withoutListenerPrefix = (key: string) => key.replace(LISTENER_PREFIX, "");

/** The settings given at start, checked. A mistyped name is refused, since it might have been a guard. */
export function readSettings(given: Record<string, string>, report: Report): Map<string, string> {
  const settings = new Map<string, string>();
  const ignored: string[] = [];
  for (const [key, raw] of Object.entries(given)) {
    const name = withoutListenerPrefix(key);
    const definition = BROKER_CONFIGS.get(name);
    if (!definition) {
      if (!isWithoutEffect(name))
        throw new StartError(`The broker has no setting ${key}. Correct or remove it.`);
      ignored.push(key);
      continue;
    }
    const value = name.endsWith("store.type") ? `${raw}`.toUpperCase() : `${raw}`;
    const problem = configProblem(definition, value);
    if (problem) throw new StartError(`The broker setting ${key} cannot be "${raw}": ${problem}.`);
    settings.set(key, normalizeConfig(definition, value));
  }
  if (ignored.length > 0)
    report("info", `These settings have no effect on this broker: ${ignored.join(", ")}`);
  return settings;
}
