import { formatConfig, type ParsedConfig, parseConfig } from "@/lib/contract/format-config";
import type { ConfigEntry } from "@/lib/contract/topics-configs";

/** What the user did to a key: typed a text, or (null) asked for its default. Untouched keys are absent. */
export type Draft = Record<string, string | null | undefined>;

export interface DraftedEntry {
  entry: ConfigEntry;
  /** What its field shows. */
  text: string;
  parsed: ParsedConfig;
  change: "none" | "set" | "remove" | "invalid";
}

/** `own` is the source of the overrides that the form edits. */
export function applyDraft(
  entry: ConfigEntry,
  draft: Draft,
  own: ConfigEntry["source"] = "topic",
): DraftedEntry {
  const { name } = entry;
  const typed = draft[name];
  if (typeof typed === "string") {
    const parsed = parseConfig(name, typed);
    const change = !("value" in parsed) ? "invalid" : parsed.value === (entry.value ?? "") ? "none" : "set";
    return { entry, text: typed, parsed, change };
  }
  const removed = typed === null && entry.source === own;
  const value = (removed ? entry.fallback : entry.value) ?? "";
  return { entry, text: formatConfig(name, value), parsed: { value }, change: removed ? "remove" : "none" };
}

export interface ConfigEdit {
  set: Record<string, string>;
  remove: string[];
}

/** Only what changed, so that saving neither pins a default nor undoes someone else's edit. */
export function editOf(entries: DraftedEntry[]): ConfigEdit {
  const edit: ConfigEdit = { set: {}, remove: [] };
  for (const { entry, parsed, change } of entries) {
    if (change === "remove") edit.remove.push(entry.name);
    if (change === "set" && "value" in parsed) edit.set[entry.name] = parsed.value;
  }
  return edit;
}
