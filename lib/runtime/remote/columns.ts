import type { Outputs } from "@/lib/contract";

type ColumnsOf<Answer> = {
  [Field in keyof Answer]?: Answer[Field] extends (infer Row)[] ? (keyof Row & string)[] : never;
};

const LAG = ["lag", "lagSeconds", "status"] as const;
const GROUP = ["name", "state", "memberCount", ...LAG, "consumedPerSecond"] as const;
const TOPIC = [
  "name",
  "partitionCount",
  "replicationFactor",
  "messages",
  "sizeBytes",
  "messagesInPerSecond",
  "lag",
] as const;
const MESSAGE = ["partition", "offset", "timestamp", "key", "value"] as const;

/** The columns of the tables that would be too wide with every field. */
export const COLUMNS: {
  [Subject in keyof Outputs]?: { [Verb in keyof Outputs[Subject]]?: ColumnsOf<Outputs[Subject][Verb]> };
} = {
  clusters: { list: { items: ["name", "state", "bootstrapServers", "readOnly"] } },
  brokers: {
    list: { items: ["id", "host", "port", "rack", "state", "leaders", "replicas", "sizeBytes"] },
    configs: { items: ["name", "source", "value"] },
  },
  topics: {
    list: { items: [...TOPIC] },
    get: { consumers: ["group", "state", "memberCount", ...LAG] },
    configs: { items: ["name", "source", "value"] },
  },
  groups: {
    list: { items: [...GROUP] },
    get: {
      members: ["clientId", "host", "instanceId", "lag"],
      topics: ["topic", "partitionCount", ...LAG],
      partitions: ["topic", "partition", "committed", "logEnd", ...LAG],
    },
  },
  overview: { get: { busiestTopics: [...TOPIC], laggingGroups: [...GROUP] } },
  messages: { list: { items: [...MESSAGE] } },
  alerts: { list: { items: ["firedAt", "resolvedAt", "severity", "cluster", "ruleName", "text"] } },
  alertRules: { list: { items: ["id", "name", "type", "severity", "enabled"] } },
  connectors: { list: { items: ["name", "type", "state", "runningTasks", "failedTasks"] } },
  audit: { list: { items: ["time", "actor", "action", "cluster", "name", "outcome"] } },
};
