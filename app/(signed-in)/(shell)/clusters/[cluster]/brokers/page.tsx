import { createLoader } from "nuqs/server";
import { BrokerList } from "@/components/brokers/broker-list";
import { brokerListParams, brokersRead } from "@/components/brokers/reads";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Brokers({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  const state = await createLoader(brokerListParams)(searchParams);
  return (
    <Preload reads={[brokersRead(cluster, state)]}>
      <BrokerList />
    </Preload>
  );
}
