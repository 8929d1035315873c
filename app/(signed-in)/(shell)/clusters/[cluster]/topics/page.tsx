import { createLoader } from "nuqs/server";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";
import { topicListParams, topicsRead } from "@/components/topics/reads";
import { TopicList } from "@/components/topics/topic-list";

export default async function Topics({ params, searchParams }: RouteProps) {
  const { cluster } = await namesIn(params);
  const state = await createLoader(topicListParams)(searchParams);
  return (
    <Preload reads={[topicsRead(cluster, state)]}>
      <TopicList />
    </Preload>
  );
}
