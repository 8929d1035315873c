import { createLoader } from "nuqs/server";
import { AlertList } from "@/components/alerts/alert-list";
import { alertPageParams, alertsRead } from "@/components/alerts/reads";
import { Preload } from "@/components/data/preload";
import type { RouteProps } from "@/components/shell/paths";

export default async function Alerts({ searchParams }: Pick<RouteProps, "searchParams">) {
  const pages = await createLoader(alertPageParams)(searchParams);
  return (
    <Preload reads={[alertsRead("firing", pages.firing), alertsRead("resolved", pages.resolved)]}>
      <AlertList />
    </Preload>
  );
}
