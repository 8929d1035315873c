import type { Group, Topic } from "./snapshot";

/** Foreign-key joins repartition through their two subscription topics. */
export function streamsRole(topic: string): "changelog" | "repartition" | undefined {
  if (topic.endsWith("-changelog")) return "changelog";
  return /-(repartition|subscription-(registration|response)(-\d+)?-topic)$/i.test(topic)
    ? "repartition"
    : undefined;
}

/** A stopped application on the classic protocol looks like any consumer, but for its topics. */
const mayBeApplication = (group: Group) =>
  group.isStreamsApplication || (group.type === "classic" && group.members.length === 0);

/** Streams starts the names of its own topics with the application id, which is the group's name. */
export function linkStreamsTopics(topics: Iterable<Topic>, groups: ReadonlyMap<string, Group>): void {
  for (const topic of topics) {
    const { name } = topic;
    if (!streamsRole(name)) continue;
    for (let end = name.lastIndexOf("-"); end > 0; end = name.lastIndexOf("-", end - 1)) {
      const group = groups.get(name.slice(0, end));
      // Between the id and the suffix lies the name of a store or an operator.
      if (!group || !mayBeApplication(group) || !name.includes("-", end + 1)) continue;
      group.isStreamsApplication = true;
      topic.streamsApplication = group.name;
      break;
    }
  }
}
