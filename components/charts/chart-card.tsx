import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { Amount } from "@/components/ui/amount";
import { Card } from "@/components/ui/card";
import { Skeleton } from "@/components/ui/skeleton";
import type { Series } from "@/lib/contract/history";
import { CHARTS, type ChartName, METRIC_STYLES } from "./chart-spec";
import { Swatch } from "./swatch";
import { ZoomArea } from "./zoom-area";

const Placeholder = () => <Skeleton className="absolute inset-0 mx-4 mb-2" />;
const Plot = dynamic(() => import("./plot"), { ssr: false, loading: Placeholder });

interface ChartCardProps {
  chart: ChartName;
  series: Series | undefined;
  /** Says why there is no series. */
  problem?: string | undefined;
  onZoom: (from: number, to: number) => void;
}

export function ChartCard({ chart, series, problem, onZoom }: ChartCardProps) {
  const t = useTranslations("charts");
  const title = t(`titles.${chart}`);
  const { unit } = METRIC_STYLES[CHARTS[chart][0]];
  const metrics = CHARTS[chart].filter((metric) => series?.metrics[metric]);
  const legend = metrics.map((metric) => (
    <span key={metric} className="ml-1 flex items-center gap-1.5 text-muted text-xs">
      <Swatch metric={metric} />
      {t(`metrics.${metric}`)}
      <b className="font-medium text-ink">
        <Amount value={series?.metrics[metric]?.mean.at(-1)} unit={unit} />
      </b>
    </span>
  ));
  return (
    <Card title={title} hint={t(`units.${chart}`)} actions={legend} className="flex flex-col">
      <div className="relative mb-2 min-h-42 flex-1 *:absolute *:inset-0">
        {series && metrics.length > 0 ? (
          <ZoomArea from={series.from} to={series.to} onZoom={onZoom}>
            <Plot series={series} metrics={metrics} unit={unit} title={title} />
          </ZoomArea>
        ) : series || problem ? (
          <p className="grid h-full place-items-center px-6 pb-4 text-center text-faint">
            {series ? t(series.withheld ? `withheld.${series.withheld}` : "noSamples") : problem}
          </p>
        ) : (
          <Placeholder />
        )}
      </div>
    </Card>
  );
}
