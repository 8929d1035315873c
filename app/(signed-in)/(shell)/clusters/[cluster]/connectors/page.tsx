import { createLoader } from "nuqs/server";
import { ConnectorList } from "@/components/connectors/connector-list";
import { connectorListParams, connectorsRead } from "@/components/connectors/reads";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function Connectors({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  const state = await createLoader(connectorListParams)(searchParams);
  return (
    <Preload reads={[connectorsRead(cluster, state)]}>
      <ConnectorList />
    </Preload>
  );
}
