import { RULE_TYPES, type RuleType } from "@/lib/contract/alert-types";
import { formatCount, formatSeconds } from "@/lib/contract/format";

/** A rule's threshold, or the figure that it compared, in the unit of its type. */
export function formatFigure(type: RuleType, value: number): string {
  const { unit } = RULE_TYPES[type];
  return unit === "seconds" ? formatSeconds(value) : `${formatCount(value)}${unit === "percent" ? "%" : ""}`;
}
