import { ACTIONS, type Action, type Obstacle } from "@/lib/contract/connections";
import { unanswered } from "@/lib/kafka/errors";
import { clusterDenies, type Denies, groupDenies, topicDenies } from "@/lib/kafka/rights";
import * as messages from "@/lib/wire/messages";
import { monitorOf } from "../clusters/view";
import { operations } from "../implement";

type Right = [operation: Parameters<Denies>[0], resource: "cluster" | "topic" | "group"];

/** The API that each action uses, and the right that Kafka asks for. */
const NEEDS = {
  describeCluster: ["Metadata", ["Describe", "cluster"]],
  alterCluster: ["AlterPartitionReassignments", ["Alter", "cluster"]],
  alterBrokerConfigs: ["IncrementalAlterConfigs", ["AlterConfigs", "cluster"]],
  // A right on a prefix of names is enough, so nothing can be said before the name is known.
  createTopic: ["CreateTopics", undefined],
  growTopic: ["CreatePartitions", ["Alter", "topic"]],
  emptyTopic: ["DeleteRecords", ["Delete", "topic"]],
  deleteTopic: ["DeleteTopics", ["Delete", "topic"]],
  alterTopicConfigs: ["IncrementalAlterConfigs", ["AlterConfigs", "topic"]],
  deleteGroup: ["DeleteGroups", ["Delete", "group"]],
} as const satisfies Record<Action, [keyof typeof messages, Right | undefined]>;

/** Only advice for the pages: the cluster has the last word, so what it does not tell is no obstacle. */
export const obstacles = operations.connections.obstacles.handler(async ({ input, context }) => {
  const { client, snapshot, stale } = monitorOf(context, input.cluster);
  const broker = snapshot?.brokers.find(({ state }) => state === "up");
  if (!snapshot || !broker || stale) return {};
  const [topicSeen, groupSeen] = [
    snapshot.topics.get(input.topic ?? ""),
    snapshot.groups.get(input.group ?? ""),
  ];
  const [connection, cluster, topic, group] = await Promise.all([
    client.broker(broker.id).catch(unanswered),
    clusterDenies(client),
    topicSeen && topicDenies(client, topicSeen.name),
    groupSeen && groupDenies(client, groupSeen.name, groupSeen.coordinator),
  ]);
  const denies = { cluster, topic, group };

  const found: Partial<Record<Action, Obstacle>> = {};
  for (const action of ACTIONS) {
    const [api, right] = NEEDS[action];
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: the server holds every message anyway
    if (connection && connection.versionOf(messages[api]) === undefined) {
      found[action] = { code: "unsupported", api };
    } else if (right && denies[right[1]]?.(right[0])) {
      found[action] = { code: "denied", operation: right[0], resource: right[1] };
    }
  }
  return found;
});
