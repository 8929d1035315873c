import type { GroupPartition } from "@/lib/contract/groups";
import { STATUSES } from "@/lib/contract/groups-status";

export const MOST_ROWS = 20;
export const MOST_CELLS = 192;

export interface HeatRow {
  topic: string;
  /** A partition each or, in a topic with too many, the worst of `partitionsPerCell` neighbours. */
  cells: GroupPartition[];
  partitionsPerCell: number;
  peak: number;
}

const lagOf = (partition: GroupPartition) => Number(partition.lag ?? 0);

function worse(a: GroupPartition, b: GroupPartition): GroupPartition {
  return (STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || lagOf(b) - lagOf(a)) <= 0 ? a : b;
}

/** A row for each of the most lagging topics, in the order given, so that rows do not jump about. */
export function heatRows(partitions: GroupPartition[]): HeatRow[] {
  const byTopic = new Map<string, GroupPartition[]>();
  for (const partition of partitions) {
    if (!byTopic.get(partition.topic)?.push(partition)) byTopic.set(partition.topic, [partition]);
  }
  const rows = [...byTopic].map(([topic, all]) => {
    const partitionsPerCell = Math.ceil(all.length / MOST_CELLS);
    const cells = Array.from({ length: Math.ceil(all.length / partitionsPerCell) }, (_, cell) =>
      all.slice(cell * partitionsPerCell, (cell + 1) * partitionsPerCell).reduce(worse),
    );
    return { topic, cells, partitionsPerCell, peak: Math.max(...cells.map(lagOf)) };
  });
  const shown = new Set(rows.toSorted((a, b) => b.peak - a.peak).slice(0, MOST_ROWS));
  return rows.filter((row) => shown.has(row));
}
