import { createLoader } from "nuqs/server";
import { ChannelList } from "@/components/alerts/channel-list";
import { channelsRead, deliveriesRead, deliveryPageParams } from "@/components/alerts/reads";
import { Preload } from "@/components/data/preload";
import type { RouteProps } from "@/components/shell/paths";

export default async function Channels({ searchParams }: Pick<RouteProps, "searchParams">) {
  const { page } = await createLoader(deliveryPageParams)(searchParams);
  return (
    <Preload reads={[channelsRead, deliveriesRead(page)]}>
      <ChannelList />
    </Preload>
  );
}
