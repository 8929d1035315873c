import { refusal } from "@/lib/contract/errors";
import type { ConfigChange, ConfigEntry } from "@/lib/contract/topics-configs";
import { untilVisible } from "@/lib/kafka/patience";
import { resolveValues, unknownSetting } from "./config-values";

export interface ConfigEdit {
  set: Record<string, string>;
  remove: string[];
  /** Makes an override even of a value that is in force already, as a revert must. */
  pin?: boolean;
}

/** `own` is the source of the overrides that the edit writes. */
export function diffConfigs(
  entries: ConfigEntry[],
  { set, remove, pin }: ConfigEdit,
  own: ConfigEntry["source"],
): ConfigChange[] {
  const values = new Map(Object.entries(resolveValues(set)));
  const removed = new Set(remove);
  for (const name of [...values.keys(), ...removed]) {
    if (!entries.some((entry) => entry.name === name)) throw unknownSetting(name);
    if (values.has(name) && removed.has(name)) {
      throw refusal("INVALID_CONFIG", { name, problem: "it cannot be both set and removed" });
    }
  }
  return entries.flatMap(({ name, value: before, source, fallback }): ConfigChange | [] => {
    if (removed.has(name) && source === own) return { name, action: "remove", before, after: fallback };
    const after = values.get(name);
    const isInPlace = after === before && (source === own || !pin);
    return after === undefined || isInPlace ? [] : { name, action: "set", before, after };
  });
}

export const toEdits = (changes: ConfigChange[]) =>
  changes.map(({ name, action, after }) => ({ name, value: action === "set" ? after : null }));

export const showsChanges = (entries: ConfigEntry[], changes: ConfigChange[], own: ConfigEntry["source"]) =>
  !entries.some(({ name, value, source, sensitive }) =>
    changes.some(
      (change) =>
        change.name === name &&
        (change.action === "remove"
          ? source === own
          : change.before === change.after
            ? source !== own
            : !sensitive && value === change.before),
    ),
  );

export const awaitSpread = (
  read: () => Promise<ConfigEntry[]>,
  changes: ConfigChange[],
  own: ConfigEntry["source"],
) => untilVisible(async () => showsChanges(await read(), changes, own));
