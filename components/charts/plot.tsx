import { useTranslations } from "next-intl";
import { useMemo, useState } from "react";
import {
  Area,
  AreaChart,
  CartesianGrid,
  type DotItemDotProps,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { usePreferences } from "@/components/preferences/provider";
import { toWallClock } from "@/components/preferences/zone";
import type { AmountUnit } from "@/components/ui/amount";
import { useTimeFormat } from "@/components/ui/time";
import { useFormats } from "@/components/ui/use-formats";
import type { Series } from "@/lib/contract/history";
import type { Metric } from "@/lib/contract/series";
import { METRIC_STYLES, PLOT_INSET } from "./chart-spec";
import { groupMarks, MarkPin } from "./marks";
import { PlotTooltip } from "./plot-tooltip";
import { timeTicks, valueTicks } from "./ticks";

const DAY_MS = 86_400_000;
const TICK_SPACING_PX = 76;
const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fill: "var(--color-faint)", fontSize: "0.6875rem" },
};

interface PlotProps {
  series: Series;
  metrics: Metric[];
  unit: AmountUnit;
  title: string;
}

/** The only module that imports Recharts, so that it loads after the page. */
export default function Plot({ series, metrics, unit, title }: PlotProps) {
  const t = useTranslations("charts");
  const formats = useFormats();
  const { zone } = usePreferences();
  const [width, setWidth] = useState(480);
  const { from, to, times } = series;
  const points = useMemo(() => times.map((time, index) => ({ time, index })), [times]);
  const marks = useMemo(() => groupMarks(series), [series]);

  const peak = Math.max(0, ...metrics.flatMap((metric) => series.metrics[metric]?.peak ?? []).map(Number));
  const values = valueTicks(peak, unit);
  const formatValue = { ...formats, count: formats.compact, rate: formats.compactRate }[unit];
  const { ticks, stepMs } = timeTicks(
    from,
    to,
    Math.max(3, (width - PLOT_INSET.left) / TICK_SPACING_PX),
    zone,
  );
  const formatTick = useTimeFormat(stepMs >= DAY_MS ? "day" : stepMs < 60_000 ? "second" : "minute");
  const formatDay = useTimeFormat("day");
  const isMidnight = (time: number) => toWallClock(time, zone).endsWith("T00:00:00");

  const area = (metric: Metric, statistic: "mean" | "peak") => {
    const line = series.metrics[metric]?.[statistic] ?? [];
    const { color } = METRIC_STYLES[metric];
    const isMean = statistic === "mean";
    // A sample between two gaps has no line to show it.
    const loneDot = ({ index, cx, cy }: DotItemDotProps) =>
      line[index] != null && line[index - 1] == null && line[index + 1] == null ? (
        <circle key={index} cx={cx} cy={cy} r={2} fill={color} />
      ) : null;
    return (
      <Area
        key={`${metric}-${statistic}`}
        name={t(`metrics.${metric}`)}
        dataKey={({ index }: { index: number }) => line[index] ?? null}
        stroke={color}
        strokeWidth={isMean ? 1.5 : 1}
        strokeOpacity={isMean ? 1 : 0.35}
        fill={color}
        fillOpacity={isMean ? 0.08 : 0.04}
        dot={isMean && loneDot}
        activeDot={isMean && { r: 3.5, stroke: "var(--color-surface)" }}
        isAnimationActive={false}
      />
    );
  };

  return (
    <ResponsiveContainer onResize={setWidth} initialDimension={{ width: 480, height: 176 }}>
      <AreaChart data={points} syncId="page" aria-label={title} margin={{ top: 12, right: PLOT_INSET.right }}>
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="time"
          type="number"
          height={26}
          tickMargin={4}
          allowDataOverflow
          domain={[from, to]}
          ticks={ticks}
          tickFormatter={(time) => (isMidnight(time) ? formatDay(time) : formatTick(time))}
        />
        <YAxis
          {...AXIS}
          width={PLOT_INSET.left}
          tickSize={2}
          interval={0}
          domain={[0, values.at(-1) ?? 1]}
          ticks={values}
          tickFormatter={(value) => (value === 0 ? "0" : formatValue(value).replace(" ", "\u00a0"))}
        />
        {series.stepMs > 0 && metrics.map((metric) => area(metric, "peak"))}
        {metrics.map((metric) => area(metric, "mean"))}
        {[...marks].map(([index, [mark]]) => (
          <ReferenceLine
            key={index}
            x={mark?.time}
            stroke="var(--color-line-strong)"
            strokeDasharray="3 3"
            label={({ viewBox }) => mark && <MarkPin type={mark.type} x={viewBox.x} />}
          />
        ))}
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          position={{ y: 8 }}
          wrapperStyle={{ zIndex: 10 }}
          cursor={{ stroke: "var(--color-faint)", strokeWidth: 1 }}
          content={({ activeIndex }) => (
            <PlotTooltip series={series} metrics={metrics} index={Number(activeIndex ?? -1)} marks={marks} />
          )}
        />
      </AreaChart>
    </ResponsiveContainer>
  );
}
