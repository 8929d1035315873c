import { type inferParserType, parseAsBoolean } from "nuqs/server";
import { read } from "@/components/data/read";
import { listParams, PAGE_SIZE } from "@/components/table/list-params";

export const topicListParams = {
  ...listParams(["name", "partitions", "messages", "size", "messagesIn", "groups", "lag"], "name"),
  internal: parseAsBoolean.withDefault(false),
};

export function topicsRead(cluster: string, state: inferParserType<typeof topicListParams>) {
  return read("topics", "list", { cluster, pageSize: PAGE_SIZE, ...state });
}

export const topicRead = (cluster: string, topic: string) => read("topics", "get", { cluster, topic });

export const topicConfigsRead = (cluster: string, topic: string) =>
  read("topics", "configs", { cluster, topic });

export const configHistoryRead = (cluster: string, topic: string) =>
  read("topics", "configHistory", { cluster, topic });
