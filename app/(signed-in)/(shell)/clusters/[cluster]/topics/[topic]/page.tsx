import { loadRange, seriesRead } from "@/components/charts/range-params";
import { Preload } from "@/components/data/preload";
import { namesIn, type RouteProps } from "@/components/shell/paths";
import { TopicActivity } from "@/components/topics/topic-activity";

export default async function Activity({ params, searchParams }: RouteProps<"topic">) {
  const { cluster, topic } = await namesIn(params);
  const series = seriesRead({ cluster, kind: "topic", name: topic }, await loadRange(searchParams));
  return (
    <Preload reads={[series]}>
      <TopicActivity name={topic} />
    </Preload>
  );
}
