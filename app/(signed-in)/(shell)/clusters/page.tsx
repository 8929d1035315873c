import { ClustersPage } from "@/components/connections/clusters-page";
import { connectionsRead } from "@/components/connections/reads";
import { Preload } from "@/components/data/preload";
import { hasRole } from "@/lib/contract/roles";
import { serverApi } from "@/lib/contract/server-api";

export default async function Clusters() {
  // Asking without the role would be audited as a denial.
  const { role } = await (await serverApi()).auth.session({});
  return (
    <Preload reads={hasRole(role, "admin") ? [connectionsRead] : []}>
      <ClustersPage />
    </Preload>
  );
}
