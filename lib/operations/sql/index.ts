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
import { requireSameMasks } from "../transfers/same-masks";

/** Each holds a few fetches in memory. */
const MAX_TOPICS = 20;

/** Every name passes the same checks as a read of that topic, whether it exists or not, and joins `sources`. */
function resolverOf(context: Context, cluster: string, sources: Source[]): Resolve {
  const { topics } = viewOf(context, cluster).snapshot;
  return (names, defined) => {
    const wanted = names.filter((name) => topics.has(name) || !defined.includes(name.toLowerCase()));
    if (wanted.length > MAX_TOPICS)
      throw refusal("SQL_FAILED", { problem: `A query reads at most ${MAX_TOPICS} topics.` });
    return Promise.all(
      wanted.map(async (topic) => {
        const source = await sourceOf(context, { cluster, topic });
        sources.push(source);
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

const query = operations.sql.query.handler(async ({ input, context }) => {
  const sources: Source[] = [];
  const resolve = resolverOf(context, input.cluster, sources);
  const result = await withKafka(input, () => runQuery(input, resolve, context.signal));
  await requireSameMasks(context, input.cluster, sources);
  return result;
});

const exportResult = operations.sql.export.handler(({ input, context }) => {
  const sources: Source[] = [];
  const pieces = exportQuery(input, resolverOf(context, input.cluster, sources), context.signal);
  return withKafka(input, () => sendFile(context, { ...input, name: "query", sources }, pieces));
});

export const sql = { query, export: exportResult };
