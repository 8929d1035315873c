import { createLoader } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import { HealthPage } from "@/components/health/health-page";
import { healthRead, mapParams, mapRead } from "@/components/health/reads";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Health({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  return (
    <Preload reads={[healthRead(cluster), mapRead(cluster, await createLoader(mapParams)(searchParams))]}>
      <HealthPage />
    </Preload>
  );
}
