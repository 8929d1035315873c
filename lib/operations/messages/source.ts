import type { Formats } from "@/lib/contract/messages";
import type { Format } from "@/lib/contract/messages-formats";
import type { Database } from "@/lib/db/database";
import { digest } from "@/lib/db/digest";
import { formatAddress } from "@/lib/kafka/address";
import type { Source } from "@/lib/messages/source";
import { requireContent } from "../access";
import type { Context } from "../context";
import { masksOf } from "../masking/store";
import { withTopic } from "../topics/live";

export interface SourceInput {
  cluster: string;
  topic: string;
  keyFormat?: Format | undefined;
  valueFormat?: Format | undefined;
}

async function rememberedFormats(database: Database, cluster: string, topic: string): Promise<Formats> {
  const row = await database.run((db) =>
    db.topicFormat.findUnique({ where: { id: digest(cluster, topic) } }),
  );
  return row ? JSON.parse(row.content) : { keyFormat: "auto", valueFormat: "auto" };
}

/** How the caller may read a topic. Without the database the masking rules are unknown, so it then fails. */
export function sourceOf(context: Context, input: SourceInput): Promise<Source> {
  const { cluster, topic } = input;
  const { database, connections } = context.services;
  requireContent(context, cluster, topic);
  return withTopic(context, input, async ({ snapshot, stale }) => {
    const [{ settings }, masks, remembered] = await Promise.all([
      connections.get(cluster),
      masksOf(database, cluster, topic),
      rememberedFormats(database, cluster, topic),
    ]);
    const brokers = stale ? [] : (snapshot?.brokers ?? []);
    const silentBrokers = brokers.filter(({ state }) => state === "unreachable").map(({ id }) => id);
    // The first address that is tried should be one that answers.
    const answering = silentBrokers.length > 0 && brokers.find(({ state }) => state === "up")?.address;
    const first = answering ? `${formatAddress(answering)},` : "";
    return {
      settings: { ...settings, bootstrapServers: first + settings.bootstrapServers },
      topic,
      keyFormat: input.keyFormat ?? remembered.keyFormat,
      valueFormat: input.valueFormat ?? remembered.valueFormat,
      masks,
      silentBrokers,
    };
  });
}
