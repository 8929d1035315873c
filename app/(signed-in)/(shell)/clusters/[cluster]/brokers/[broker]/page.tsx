import { BrokerActivity } from "@/components/brokers/broker-activity";
import { brokerIdOf } from "@/components/brokers/reads";
import { loadRange, seriesRead } from "@/components/charts/range-params";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Activity({ params, searchParams }: RouteProps<"broker">) {
  const { cluster, broker } = await namesIn(params);
  const id = brokerIdOf(broker);
  const series = seriesRead({ cluster, kind: "broker", name: String(id) }, await loadRange(searchParams));
  return (
    <Preload reads={[series]}>
      <BrokerActivity id={id} />
    </Preload>
  );
}
