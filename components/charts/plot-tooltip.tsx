import { useTranslations } from "next-intl";
import { Amount } from "@/components/ui/amount";
import { useTimeFormat } from "@/components/ui/time";
import type { Series } from "@/lib/contract/history";
import type { Metric } from "@/lib/contract/series";
import { METRIC_STYLES } from "./chart-spec";
import { MARK_ICONS, type MarkGroups, slotOf } from "./marks";
import { Swatch } from "./swatch";

const MOST_MARKS = 4;

interface PlotTooltipProps {
  series: Series;
  metrics: Metric[];
  index: number;
  marks: MarkGroups;
}

export function PlotTooltip({ series, metrics, index, marks }: PlotTooltipProps) {
  const t = useTranslations("charts");
  const formatTime = useTimeFormat(series.stepMs > 0 ? "dayMinute" : "daySecond");
  const time = series.times[index];
  if (time === undefined) return null;
  const nearby = marks.get(slotOf(series, time)) ?? [];
  return (
    <div
      role="status"
      className="max-w-64 space-y-1 rounded-md border bg-raised px-2.5 py-2 text-xs shadow-overlay"
    >
      <p className="text-faint">{formatTime(time)}</p>
      {metrics.map((metric) => {
        const { unit } = METRIC_STYLES[metric];
        const { mean, peak } = series.metrics[metric] ?? {};
        return (
          <p key={metric} className="flex items-center gap-1.5 whitespace-nowrap">
            <Swatch metric={metric} />
            <span className="mr-auto pr-3 text-muted">{t(`metrics.${metric}`)}</span>
            <b className="font-medium">
              <Amount value={mean?.[index]} unit={unit} />
            </b>
            {series.stepMs > 0 && (
              <span className="text-faint">
                {t("peak")} <Amount value={peak?.[index]} unit={unit} />
              </span>
            )}
          </p>
        );
      })}
      {nearby.slice(0, MOST_MARKS).map((mark) => {
        const Icon = MARK_ICONS[mark.type];
        return (
          <p key={`${mark.time} ${mark.type} ${mark.name}`} className="flex gap-1.5 border-t pt-1 text-muted">
            <Icon className="mt-0.5 size-3" />
            <span className="wrap-anywhere">
              {t(`marks.${mark.type}`, { name: mark.name })} {mark.detail}
            </span>
          </p>
        );
      })}
      {nearby.length > MOST_MARKS && (
        <p className="text-faint">{t("moreMarks", { count: nearby.length - MOST_MARKS })}</p>
      )}
    </div>
  );
}
