import type { Database } from "@/lib/db/database";
import { BlockStore } from "./block-store";
import { floorTo, SAMPLES, TIERS } from "./tiers";

/** Deletes all history before `time`, also that of clusters which nobody watches any more. */
export async function deleteHistoryBefore(database: Database, time: number, signal: AbortSignal) {
  const scopes = await database.run((db) => db.historyScope.findMany({ select: { id: true } }));
  for (const { id: scope } of scopes) {
    const blocks = new BlockStore(database, scope, signal);
    for (const tier of TIERS) await blocks.deleteUntil(tier, time);
    const where = { scope, time: { lt: floorTo(time, SAMPLES.blockMs) } };
    await database.run((db) => db.historyJournal.deleteMany({ where }));
    await database.run((db) => db.historyMark.deleteMany({ where }));
  }
}
