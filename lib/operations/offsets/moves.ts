import type { OffsetPlan } from "@/lib/contract/offsets";
import type { Commit } from "@/lib/kafka/commits";
import { exact } from "../clusters/json";
import { type Log, withinLog } from "../topics/log-places";

/** One partition's commit before and after a change. Null is no commit. */
export interface Move extends Log {
  before: Commit | null;
  after: Commit | null;
}

export const isChange = ({ before, after }: Move) => before?.offset !== after?.offset;

/** What retention has taken, or what was never written, is neither skipped nor replayed. */
export function distanceOf(move: Move): { skipped: bigint; replayed: bigint } | undefined {
  if (!move.before || !move.after) return undefined;
  const forward = withinLog(move, move.after.offset) - withinLog(move, move.before.offset);
  return forward > 0n ? { skipped: forward, replayed: 0n } : { skipped: 0n, replayed: -forward };
}

export function toPlan(moves: Move[], id: number | null): OffsetPlan {
  let [skipped, replayed] = [0n, 0n];
  const partitions = moves.map((move) => {
    const distance = distanceOf(move);
    skipped += distance?.skipped ?? 0n;
    replayed += distance?.replayed ?? 0n;
    return {
      topic: move.topic,
      partition: move.partition,
      before: exact(move.before?.offset ?? null),
      after: exact(move.after?.offset ?? null),
      logStart: String(move.logStart),
      logEnd: String(move.logEnd),
      skipped: exact(distance?.skipped ?? null),
      replayed: exact(distance?.replayed ?? null),
    };
  });
  return { id, time: null, skipped: String(skipped), replayed: String(replayed), partitions };
}
