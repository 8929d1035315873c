import { refusal } from "@/lib/contract/errors";
import { parseConfig } from "@/lib/contract/format-config";
import type { InputProblem } from "@/lib/contract/format-input";
import { topicName } from "@/lib/contract/topics";
import { faultText } from "@/lib/wire/configs";

const PROBLEMS: Record<InputProblem, string> = {
  "not-a-number": "it must be a number, with a unit if it has one, as in 7d or 1 GiB",
  "unknown-unit": "its unit is unknown here; times take ms, s, min, h, d, and sizes B, KiB, MiB, GiB",
  "unclear-comma": "its comma can be read in two ways; write the number without one",
  "not-whole": "it must come to a whole number",
  "too-large": "it does not fit 64 bits",
};

export const unknownSetting = (name: string) =>
  refusal("INVALID_CONFIG", { name, problem: "there is no such setting" });

/** What people typed, as Kafka's own values. */
export function resolveValues(typed: Record<string, string>): Record<string, string> {
  const entries = Object.entries(typed).map(([name, text]) => {
    // Keys are made of the same characters as topic names.
    if (!topicName.safeParse(name).success) throw unknownSetting(name);
    const parsed = parseConfig(name, text);
    if ("value" in parsed) return [name, parsed.value];
    throw refusal("INVALID_CONFIG", {
      name,
      problem: "refused" in parsed ? faultText(parsed.refused) : PROBLEMS[parsed.problem],
    });
  });
  return Object.fromEntries(entries);
}
