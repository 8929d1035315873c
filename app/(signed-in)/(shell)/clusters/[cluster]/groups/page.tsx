import { createLoader } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import { GroupList } from "@/components/groups/group-list";
import { groupListParams, groupsRead } from "@/components/groups/reads";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Groups({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  const state = await createLoader(groupListParams)(searchParams);
  return (
    <Preload reads={[groupsRead(cluster, state)]}>
      <GroupList />
    </Preload>
  );
}
