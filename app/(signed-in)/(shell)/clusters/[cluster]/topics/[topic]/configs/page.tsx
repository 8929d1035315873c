import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";
import { topicConfigsRead } from "@/components/topics/reads";
import { TopicConfigs } from "@/components/topics/topic-configs";

export default async function Configs({ params }: RouteProps<"topic">) {
  const { cluster, topic } = await namesIn(params);
  return (
    <Preload reads={[topicConfigsRead(cluster, topic)]}>
      <TopicConfigs topic={topic} />
    </Preload>
  );
}
