import { refusal } from "@/lib/contract/errors";
import { describeTopic } from "@/lib/kafka/topics";
import type { Source } from "@/lib/messages/source";
import { exportQuery, type Resolve, runQuery } from "@/lib/messages/sql/host";
import { withKafka } from "../clusters/kafka-refusals";
import { viewOf } from "../clusters/view";
import type { Context } from "../context";
import { operations } from "../implement";
import { sourceOf } from "../messages/source";
import { withTopic } from "../topics/live";
import { sendFile } from "../transfers/download";

/** Each holds a few fetches in memory. */
const MAX_TOPICS = 20;

/** Every name passes the same checks as a read of that topic, whether it exists or not. */
function resolverOf(context: Context, cluster: string): Resolve {
  const { topics } = viewOf(context, cluster).snapshot;
  return (names, defined) => {
    const wanted = names.filter((name) => topics.has(name) || !defined.includes(name.toLowerCase()));
    if (wanted.length > MAX_TOPICS)
      throw refusal("SQL_FAILED", { problem: `A query reads at most ${MAX_TOPICS} topics.` });
    return Promise.all(
      wanted.map(async (topic) => {
        const source = await sourceOf(context, { cluster, topic });
        const { partitions } = await withTopic(context, { cluster, topic }, ({ client }) =>
          describeTopic(client, topic),
        );
        return {
          source,
          partitionCount: partitions.length,
          estimatedRows: Number(topics.get(topic)?.messages ?? 0),
        };
      }),
    );
  };
}

const query = operations.sql.query.handler(({ input, context }) =>
  withKafka(input, () => runQuery(input, resolverOf(context, input.cluster), context.signal)),
);

const exportResult = operations.sql.export.handler(({ input, context }) => {
  const resolve = resolverOf(context, input.cluster);
  const sources: Source[] = [];
  const noteSources: Resolve = async (names, defined) => {
    const topics = await resolve(names, defined);
    sources.push(...topics.map(({ source }) => source));
    return topics;
  };
  const pieces = exportQuery(input, noteSources, context.signal);
  return withKafka(input, () => sendFile(context, { ...input, name: "query", sources }, pieces));
});

export const sql = { query, export: exportResult };
