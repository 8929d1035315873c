import type { MaskingRule } from "@/lib/contract/masking";
import { compilePatterns } from "@/lib/contract/patterns";
import type { Database } from "@/lib/db/database";
import type { Mask } from "@/lib/messages/source";

/** Never cached, so that a new rule holds at once, on every instance. */
export async function readRules(database: Database): Promise<MaskingRule[]> {
  const rows = await database.run((db) => db.maskingRule.findMany({ orderBy: { createdAt: "asc" } }));
  return rows.map(({ id, definition }) => ({ id, ...JSON.parse(definition) }));
}

/** What is hidden in a topic. With any of these, its original bytes may not be sent on. */
export async function masksOf(database: Database, cluster: string, topic: string): Promise<Mask[]> {
  return (await readRules(database))
    .filter(({ clusters, topics }) => compilePatterns(clusters)(cluster) && compilePatterns(topics)(topic))
    .map(({ part, fields }) => ({ part, fields }));
}
