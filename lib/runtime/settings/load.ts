import { resolve } from "node:path";
import type { DeclaredTopic } from "@/broker/options";
import { StartError } from "@/broker/start-error";
import type { ClusterSettings } from "@/lib/contract/cluster-settings";
import {
  type Definition,
  type Entries,
  type Entry,
  SETTING_NAMES,
  SETTINGS,
  type SettingName,
  type SettingValues,
} from "./catalogue";
import { readEntry } from "./entry";

export interface Settings extends SettingValues {
  topics: DeclaredTopic[];
  /** What each `--client-config` file says, by cluster. */
  clientConfigs: Map<string, ClusterSettings>;
  /** The settings that did not come from their default. */
  given: Set<SettingName>;
}

function fromEnvironment(environment: NodeJS.ProcessEnv): Entries {
  const entries: Entries = {};
  for (const name of SETTING_NAMES) {
    const source = `OSPREY_${name.toUpperCase().replaceAll("-", "_")}`;
    const value = environment[source]?.trim();
    if (!value) continue;
    // Kafka's own values contain commas and spaces.
    const values = "many" in SETTINGS[name] ? value.split(/[;\n]/).filter((part) => part.trim()) : [value];
    entries[name] = values.map((part) => ({ value: part, source }));
  }
  return entries;
}

function merge(layers: Entries[]) {
  const values: Record<string, unknown> = {};
  const given = new Set<SettingName>();
  for (const name of SETTING_NAMES) {
    const { read, fallback, many }: Definition = SETTINGS[name];
    const entries = layers.flatMap((layer): Entry[] => layer[name] ?? []);
    const all = entries.map((entry) => readEntry(read, entry));
    if (all.length > 0) given.add(name);
    values[name] = many ? all : (all.at(-1) ?? (fallback && read(fallback)));
  }
  return { ...(values as SettingValues), given };
}

/** Flags win over variables, and those over the file. Settings that can be repeated add up. */
export async function loadSettings(flags: Entries, environment: NodeJS.ProcessEnv): Promise<Settings> {
  const layers = [fromEnvironment(environment), flags];
  const { config } = merge(layers);
  let topics: DeclaredTopic[] = [];
  if (config?.toLowerCase().endsWith(".properties")) {
    layers.unshift({ "broker-config": [{ value: config, source: "--config" }] });
  } else if (config) {
    const file = (await import("./yaml-file")).readYamlFile(config);
    layers.unshift(file.entries);
    topics = file.topics;
  }

  const settings = { ...merge(layers), topics, clientConfigs: new Map<string, ClusterSettings>() };

  if (settings.ephemeral && settings.given.has("data-dir")) {
    throw new StartError("--ephemeral keeps nothing, so it cannot have a --data-dir. Leave one of them out.");
  }
  if (settings["broker-config"]) {
    settings.set.unshift(
      ...(await import("./properties-file")).readPropertiesFile(settings["broker-config"]),
    );
  }
  for (const [name, path] of settings["client-config"]) {
    settings.clientConfigs.set(name, (await import("./client-config")).readClientConfig(path));
  }
  settings["data-dir"] = resolve(settings["data-dir"]);
  return settings;
}
