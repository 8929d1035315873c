import { loadRange, seriesRead } from "@/components/charts/range-params";
import { Preload } from "@/components/data/preload";
import { GroupPage } from "@/components/groups/group-page";
import { groupRead } from "@/components/groups/reads";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Group({ params, searchParams }: RouteProps<"group">) {
  const { cluster, group } = await namesIn(params);
  const series = seriesRead({ cluster, kind: "group", name: group }, await loadRange(searchParams));
  return (
    <Preload reads={[groupRead(cluster, group), series]}>
      <GroupPage name={group} />
    </Preload>
  );
}
