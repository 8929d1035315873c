import { BrokerFrame } from "@/components/brokers/broker-frame";
import { brokerIdOf, brokerRead, embeddedBrokersRead } from "@/components/brokers/reads";
import { Preload } from "@/components/data/preload";
import { type FrameProps, namesIn } from "@/components/shell/paths";

export default async function Broker({ params, children }: FrameProps<"broker">) {
  const { cluster, broker } = await namesIn(params);
  const id = brokerIdOf(broker);
  return (
    <Preload reads={[brokerRead(cluster, id), embeddedBrokersRead(cluster)]}>
      <BrokerFrame id={id}>{children}</BrokerFrame>
    </Preload>
  );
}
