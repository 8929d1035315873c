import { refusal } from "@/lib/contract/errors";
import { topicName } from "@/lib/contract/topics";
import type { Monitor } from "@/lib/monitor/monitor";
import { withKafka } from "../clusters/kafka-refusals";
import { monitorOf } from "../clusters/view";
import type { Context } from "../context";

/** Runs live calls about a topic that should exist. */
export function withTopic<Result>(
  context: Context,
  input: { cluster: string; topic: string },
  calls: (monitor: Monitor) => Promise<Result>,
): Promise<Result> {
  const monitor = monitorOf(context, input.cluster);
  if (!topicName.safeParse(input.topic).success) throw refusal("TOPIC_NOT_FOUND", { topic: input.topic });
  return withKafka(input, () => calls(monitor));
}
