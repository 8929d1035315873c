import { loadRange, seriesRead } from "@/components/charts/range-params";
import { Preload } from "@/components/data/preload";
import { overviewRead } from "@/components/overview/reads";
import { Wall } from "@/components/overview/wall";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function WallDisplay({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  const series = seriesRead({ cluster, kind: "cluster", name: "" }, await loadRange(searchParams));
  return (
    <Preload reads={[overviewRead(cluster), series]}>
      <Wall />
    </Preload>
  );
}
