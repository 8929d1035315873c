import { BrokerConfigs } from "@/components/brokers/broker-configs";
import { brokerConfigsRead, brokerIdOf } from "@/components/brokers/reads";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Configs({ params }: RouteProps<"broker">) {
  const { cluster, broker } = await namesIn(params);
  const id = brokerIdOf(broker);
  return (
    <Preload reads={[brokerConfigsRead(cluster, id)]}>
      <BrokerConfigs id={id} />
    </Preload>
  );
}
