import { Preload } from "@/components/data/preload";
import { type FrameProps, namesIn } from "@/components/shell/paths";
import { topicRead } from "@/components/topics/reads";
import { TopicFrame } from "@/components/topics/topic-frame";

export default async function Topic({ params, children }: FrameProps<"topic">) {
  const { cluster, topic } = await namesIn(params);
  return (
    <Preload reads={[topicRead(cluster, topic)]}>
      <TopicFrame name={topic}>{children}</TopicFrame>
    </Preload>
  );
}
