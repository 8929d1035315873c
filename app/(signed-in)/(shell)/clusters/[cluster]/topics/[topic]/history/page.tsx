import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";
import { ConfigHistory } from "@/components/topics/config-history";
import { configHistoryRead } from "@/components/topics/reads";

export default async function History({ params }: RouteProps<"topic">) {
  const { cluster, topic } = await namesIn(params);
  return (
    <Preload reads={[configHistoryRead(cluster, topic)]}>
      <ConfigHistory topic={topic} />
    </Preload>
  );
}
