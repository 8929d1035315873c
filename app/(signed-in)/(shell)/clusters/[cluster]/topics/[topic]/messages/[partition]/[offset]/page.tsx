import { MessagePage } from "@/components/messages/message-page";
import { namesIn, type RouteProps } from "@/components/shell/paths";

export default async function OneMessage({ params }: RouteProps<"topic" | "partition" | "offset">) {
  const { topic, partition, offset } = await namesIn(params);
  return <MessagePage topic={topic} partition={Number(partition)} offset={offset} />;
}
