import { RULE_TYPES, type RuleType } from "@/lib/contract/alert-types";
import type { Formats } from "@/lib/contract/format";

/** A rule's threshold, or the figure that it compared, in the unit of its type. */
export function formatFigure(type: RuleType, value: number, formats: Formats): string {
  const { unit } = RULE_TYPES[type];
  if (unit === "seconds") return formats.seconds(value);
  return `${formats.count(value)}${unit === "percent" ? "%" : ""}`;
}
