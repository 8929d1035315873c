import { createLoader } from "nuqs/server";
import { QuotaList } from "@/components/access/quota-list";
import { nameListParams, quotasRead } from "@/components/access/reads";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Quotas({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  return (
    <Preload reads={[quotasRead(cluster, await createLoader(nameListParams)(searchParams))]}>
      <QuotaList />
    </Preload>
  );
}
