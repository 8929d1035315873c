import { ConnectorPage } from "@/components/connectors/connector-page";
import { connectorRead } from "@/components/connectors/reads";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Connector({ params }: RouteProps<"connector">) {
  const { cluster, connector } = await namesIn(params);
  return (
    <Preload reads={[connectorRead(cluster, connector)]}>
      <ConnectorPage name={connector} />
    </Preload>
  );
}
