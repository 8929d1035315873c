import clsx from "clsx";
import { useTranslations } from "next-intl";
import { useMemo } from "react";
import { LEAST_LAG_PEAK } from "@/components/charts/chart-spec";
import { NameLink } from "@/components/shell/name-link";
import { Card } from "@/components/ui/card";
import { useFormats } from "@/components/ui/use-formats";

import { formatExact } from "@/lib/contract/format";
import type { GroupDetail, GroupPartition } from "@/lib/contract/groups";
import { heatRows } from "./heat-rows";
import { STATUS_STYLES } from "./status";

/** Up to this many in a row, cells have room for their figures. */
const MOST_LABELLED = 24;

const heatColor = (share: number) =>
  `color-mix(in oklab, var(--color-series-3) ${Math.round(share * 55)}%, var(--color-hover))`;

const isTroubled = ({ status }: GroupPartition) =>
  ["critical", "warning"].includes(STATUS_STYLES[status].tone);

export function HeatMap({ group }: { group: GroupDetail }) {
  const t = useTranslations("groups");
  const formats = useFormats();
  const rows = useMemo(() => heatRows(group.partitions), [group.partitions]);
  const peak = Math.max(LEAST_LAG_PEAK, ...rows.map((row) => row.peak));
  const labelled = rows.every((row) => row.cells.length <= MOST_LABELLED);
  const total = group.topics.length;
  // A mark singles a partition out. When most are in trouble, the status above has said so.
  const marking = group.partitions.filter(isTroubled).length <= group.partitions.length / 2;
  const legend = (
    <span className="flex items-center gap-2 text-faint text-xs">
      0
      <span
        className="h-2 w-20 rounded-full"
        style={{ background: `linear-gradient(90deg, ${heatColor(0)}, ${heatColor(1)})` }}
      />
      {formats.count(peak)}
    </span>
  );
  return (
    <Card
      title={t("heatMap")}
      hint={total > rows.length && t("heatMore", { shown: rows.length, total })}
      actions={legend}
    >
      <div className="space-y-3 px-4 pb-4">
        {rows.map(({ topic, cells, partitionsPerCell }) => (
          <div key={topic} className="grid items-center gap-x-4 gap-y-1.5 lg:grid-cols-[14rem_1fr]">
            <div className="min-w-0">
              <NameLink kind="topic" name={topic} />
              {partitionsPerCell > 1 && (
                <p className="text-faint text-xs">{t("heatBucket", { count: partitionsPerCell })}</p>
              )}
            </div>
            <div className={clsx("flex flex-wrap", labelled ? "gap-1.5" : "gap-1")}>
              {cells.map((cell) => (
                <Cell
                  key={cell.partition}
                  cell={cell}
                  peak={peak}
                  labelled={labelled}
                  marked={marking && isTroubled(cell)}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
    </Card>
  );
}

interface CellProps {
  cell: GroupPartition;
  peak: number;
  labelled: boolean;
  marked: boolean;
}

function Cell({ cell, peak, labelled, marked }: CellProps) {
  const t = useTranslations();
  const formats = useFormats();
  const { tone, icon: Icon } = STATUS_STYLES[cell.status];
  const icon = marked && <Icon className="size-3.5" />;
  const label = t("groups.heatCell", {
    partition: String(cell.partition),
    lag: cell.lag === null ? "–" : formatExact(cell.lag),
    status: t(`lag.statuses.${cell.status}`),
  });
  return (
    <div
      role="img"
      aria-label={label}
      title={label}
      style={{ background: cell.lag === null ? undefined : heatColor(Number(cell.lag) / peak) }}
      className={clsx(
        "hover:ring-1 hover:ring-ink",
        marked && tone === "critical" && "ring-2 ring-critical",
        labelled
          ? "h-12 max-w-36 flex-1 basis-18 rounded-md px-2 py-1"
          : "grid size-5 place-items-center rounded-sm",
        cell.lag === null && "border border-line-strong border-dashed",
      )}
    >
      {labelled ? (
        <>
          <span className="flex h-4 items-center justify-between text-xs">
            {t("groups.heatPartition", { partition: String(cell.partition) })}
            {icon}
          </span>
          <span className="block whitespace-nowrap font-medium">
            {cell.lag === null ? "–" : formats.count(cell.lag)}
          </span>
        </>
      ) : (
        icon
      )}
    </div>
  );
}
