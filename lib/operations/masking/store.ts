import type { MaskingRule } from "@/lib/contract/masking";
import { compilePatterns } from "@/lib/contract/patterns";
import type { Database } from "@/lib/db/database";
import type { Mask } from "@/lib/messages/source";

/** Kafka Connect keeps its connectors' passwords in a topic, whose name no API tells. These are the usual ones. */
const CONNECT_CONFIGS = /(^|[^a-z])(connect|mm2)([^a-z].*)?configs?([^a-z]|$)/i;
const CONNECT_SECRETS: Mask = { part: "value", fields: "properties, key" };

/** Never cached, so that a new rule holds at once, on every instance. */
export async function readRules(database: Database): Promise<MaskingRule[]> {
  const rows = await database.run((db) => db.maskingRule.findMany({ orderBy: { createdAt: "asc" } }));
  return rows.map(({ id, definition }) => ({ id, ...JSON.parse(definition) }));
}

/** What is hidden in a topic. With any of these, its original bytes may not be sent on. */
export async function masksOf(database: Database, cluster: string, topic: string): Promise<Mask[]> {
  const masks = (await readRules(database))
    .filter(({ clusters, topics }) => compilePatterns(clusters)(cluster) && compilePatterns(topics)(topic))
    .map(({ part, fields }) => ({ part, fields }));
  return CONNECT_CONFIGS.test(topic) ? [...masks, CONNECT_SECRETS] : masks;
}
