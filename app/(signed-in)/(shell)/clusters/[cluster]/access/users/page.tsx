import { createLoader } from "nuqs/server";
import { nameListParams, scramUsersRead } from "@/components/access/reads";
import { ScramList } from "@/components/access/scram-list";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function ScramUsers({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  return (
    <Preload reads={[scramUsersRead(cluster, await createLoader(nameListParams)(searchParams))]}>
      <ScramList />
    </Preload>
  );
}
