import { createLoader } from "nuqs/server";
import { AclList } from "@/components/access/acl-list";
import { aclListParams, aclsRead } from "@/components/access/reads";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Acls({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  return (
    <Preload reads={[aclsRead(cluster, await createLoader(aclListParams)(searchParams))]}>
      <AclList />
    </Preload>
  );
}
