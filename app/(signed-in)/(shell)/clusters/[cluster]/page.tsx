import { loadRange, seriesRead } from "@/components/charts/range-params";
import { Preload } from "@/components/data/preload";
import { OverviewPage } from "@/components/overview/overview-page";
import { demoRead, overviewRead } from "@/components/overview/reads";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Overview({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  const series = seriesRead({ cluster, kind: "cluster", name: "" }, await loadRange(searchParams));
  return (
    <Preload reads={[overviewRead(cluster), demoRead(cluster), series]}>
      <OverviewPage />
    </Preload>
  );
}
