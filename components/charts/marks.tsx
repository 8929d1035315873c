import { Crown, History, type LucideIcon, Shuffle, SlidersHorizontal } from "lucide-react";
import type { Mark, Series } from "@/lib/contract/history";
import type { MarkType } from "@/lib/contract/series";

export const MARK_ICONS: Record<MarkType, LucideIcon> = {
  rebalance: Shuffle,
  "leader-change": Crown,
  "config-edit": SlidersHorizontal,
  "offset-reset": History,
};

/** More pins than this would overlap, so marks that lie closer share one. */
const MOST_PINS = 30;

export type MarkGroups = Map<number, Mark[]>;

export function slotOf({ from, to }: Series, time: number): number {
  return Math.round(time / ((to - from) / MOST_PINS));
}

export function groupMarks(series: Series): MarkGroups {
  const groups: MarkGroups = new Map();
  for (const mark of series.marks) {
    const slot = slotOf(series, mark.time);
    if (!groups.get(slot)?.push(mark)) groups.set(slot, [mark]);
  }
  return groups;
}

export function MarkPin({ type, x }: { type: MarkType; x: number }) {
  const Icon = MARK_ICONS[type];
  return (
    <g data-mark={type} transform={`translate(${x - 5} 0) scale(0.42)`}>
      <Icon className="text-muted" />
    </g>
  );
}
