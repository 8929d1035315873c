import { useTranslations } from "next-intl";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { timeTicks } from "@/components/charts/ticks";
import { usePreferences } from "@/components/preferences/provider";
import { CardNote } from "@/components/ui/card";
import { useTimeFormat } from "@/components/ui/time";
import { useFormats } from "@/components/ui/use-formats";
import type { SqlResult } from "@/lib/contract/sql";
import { cellText } from "./result-table";

const COLOURS = ["var(--color-series-1)", "var(--color-series-2)", "var(--color-series-3)"];
const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fill: "var(--color-faint)", fontSize: "0.6875rem" },
};
const PANEL = {
  background: "var(--color-raised)",
  border: "1px solid var(--color-line)",
  borderRadius: "0.5rem",
};
const DAY_MS = 86_400_000;
const MAX_DOTS = 120;

/** The first column against each that holds numbers: a line over time, and otherwise bars. Each has its own scale. */
export default function ResultChart({ columns, rows }: Pick<SqlResult, "columns" | "rows">) {
  const t = useTranslations("sql");
  const formats = useFormats();
  const isTime = columns[0]?.kind === "time";
  const series = [...columns.entries()].filter(([index, { kind }]) => index > 0 && kind === "number");
  const times = rows
    .map((row) => ({ x: Date.parse(String(row[0])), row }))
    .filter(({ x }) => Number.isFinite(x))
    .sort((a, b) => a.x - b.x);
  const points = isTime ? times : rows.map((row) => ({ x: cellText(row[0]).slice(0, 80), row }));
  const { ticks, stepMs } = timeTicks(times[0]?.x ?? 0, times.at(-1)?.x ?? 0, 8, usePreferences().zone);
  const formatTick = useTimeFormat(stepMs >= DAY_MS ? "day" : stepMs < 60_000 ? "second" : "dayMinute");
  const formatFull = useTimeFormat("full");
  if (series.length === 0) return <CardNote>{t("noChart")}</CardNote>;

  const timeAxis = {
    type: "number" as const,
    domain: ["dataMin", "dataMax"],
    ticks,
    tickFormatter: formatTick,
  };
  const charts = series.slice(0, COLOURS.length).map(([index, { name }], position) => {
    const colour = COLOURS[position];
    const dataKey = ({ row }: { row: unknown[] }) => (row[index] === null ? null : Number(row[index]));
    const shared = { name, dataKey, fill: colour, isAnimationActive: false };
    return (
      <figure key={name}>
        <figcaption className="wrap-anywhere mb-1 font-medium text-muted text-xs">{name}</figcaption>
        <ResponsiveContainer height={series.length === 1 ? 320 : 180}>
          <ComposedChart<{ x: number | string; row: unknown[] }>
            data={points}
            aria-label={name}
            syncId="sql"
            margin={{ top: 8, right: 24 }}
          >
            <CartesianGrid vertical={false} stroke="var(--color-line)" />
            <XAxis {...AXIS} dataKey="x" {...(isTime && timeAxis)} />
            <YAxis {...AXIS} width={56} tickFormatter={(value) => formats.compact(value)} />
            <Tooltip
              isAnimationActive={false}
              contentStyle={PANEL}
              cursor={{ stroke: "var(--color-line-strong)" }}
              labelFormatter={(label) => (isTime ? formatFull(Number(label)) : label)}
              // The cell itself, since a number would round a 64-bit value.
              formatter={(_value, _name, { payload }) => cellText(payload.row[index])}
            />
            {isTime ? (
              <Line {...shared} stroke={colour} strokeWidth={1.5} dot={rows.length <= MAX_DOTS && { r: 2 }} />
            ) : (
              <Bar {...shared} maxBarSize={48} radius={[2, 2, 0, 0]} />
            )}
          </ComposedChart>
        </ResponsiveContainer>
      </figure>
    );
  });
  return (
    <div className="space-y-3 border-t p-4">
      {charts}
      {series.length > COLOURS.length && (
        <p className="text-faint text-xs">{t("chartLimit", { count: String(COLOURS.length) })}</p>
      )}
    </div>
  );
}
