import clsx from "clsx";
import { Download, ZoomOut } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryStates } from "nuqs";
import { useMemo } from "react";
import { useErrorText } from "@/components/data/error-state";
import { useLive, usePollMs } from "@/components/data/use-live";
import { Button, buttonStyle } from "@/components/ui/button";
import { Segmented } from "@/components/ui/segmented";
import { Time } from "@/components/ui/time";
import type { Series } from "@/lib/contract/history";
import { API_PREFIX } from "@/lib/contract/paths";
import { RANGES } from "@/lib/contract/series";
import { ChartCard } from "./chart-card";
import type { ChartName } from "./chart-spec";
import {
  RANGE_NAMES,
  rangeParams,
  type SeriesSubject,
  seriesQuery,
  seriesRead,
  zoomOf,
} from "./range-params";

const LONG_RANGE_POLL_MS = 60_000;
const LEAST_FITTED_MS = 60_000;

/** In the first minutes the samples would be a sliver at the right edge, so the axis starts where they do. */
function fitToSamples(series: Series): Series {
  const first = series.times[0] ?? series.from;
  return { ...series, from: Math.max(series.from, Math.min(first, series.to - LEAST_FITTED_MS)) };
}

function csvAddress({ cluster, ...query }: ReturnType<typeof seriesQuery>): string {
  const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  return `${API_PREFIX}/clusters/${encodeURIComponent(cluster)}/history.csv?${search}`;
}

interface HistoryProps {
  subject: SeriesSubject;
  charts: ChartName[];
  /** Takes the spare height of a wall display, which has no use for the controls. */
  fill?: boolean;
}

/** The charts of one cluster, broker, topic or group, under one time range and one crosshair. */
export function History({ subject, charts, fill }: HistoryProps) {
  const t = useTranslations("charts");
  const errorText = useErrorText();
  const [state, setState] = useQueryStates(rangeParams, { history: "push" });
  const zoom = zoomOf(state);
  const liveMs = usePollMs();
  const pollMs = !zoom && RANGES[state.range] <= RANGES["1h"] ? liveMs : LONG_RANGE_POLL_MS;
  const { data, error } = useLive(seriesRead(subject, state), pollMs);
  const fitted = !zoom && state.range === "15m";
  const series = useMemo(() => (data && fitted ? fitToSamples(data) : data), [data, fitted]);

  return (
    <section aria-label={t("history")} className={clsx("flex flex-col gap-3", fill && "flex-1")}>
      <div hidden={fill && !zoom} className="flex flex-wrap items-center gap-2">
        <Segmented
          label={t("range")}
          value={zoom ? undefined : state.range}
          options={RANGE_NAMES.map((value) => ({ value, label: t(`ranges.${value}`) }))}
          onChange={(range) => setState({ range, from: null, to: null })}
        />
        {zoom && (
          <Button icon={ZoomOut} title={t("resetZoom")} onClick={() => setState({ from: null, to: null })}>
            <Time value={zoom.from} /> – <Time value={zoom.to} />
          </Button>
        )}
        <span
          className={clsx("ml-auto text-xs", data?.partial ? "text-warning" : "text-faint max-md:hidden")}
        >
          {data?.partial ? t("partial") : t("dragHint")}
        </span>
        <a
          download
          href={csvAddress(seriesQuery(subject, state))}
          aria-label={t("exportCsv")}
          className={clsx(buttonStyle("ghost"), "max-md:ml-auto")}
        >
          <Download />
          <span className="max-sm:hidden">{t("csv")}</span>
        </a>
      </div>
      <div className={clsx("grid flex-1 gap-3", charts.length === 3 ? "xl:grid-cols-3" : "lg:grid-cols-2")}>
        {charts.map((chart) => (
          <ChartCard
            key={chart}
            chart={chart}
            series={series}
            problem={error ? errorText(error) : undefined}
            onZoom={(from, to) => setState({ from, to })}
          />
        ))}
      </div>
    </section>
  );
}
