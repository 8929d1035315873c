import { join } from "node:path";
import { CHECKPOINT_FILE, type Checkpoint, discardCheckpoint, readCheckpoint } from "./checkpoint";
import type { PartitionLog } from "./partition-log";

import { Salvage } from "./salvage";
import { Segment, SegmentSuffix } from "./segment";

const SEGMENT_NAME = /^(\d{20})(\.log(?:\.next|\.rewritten)?)$/;

interface Found {
  segment: Segment;
  fileSize: number;
}

/** Brings a log back from its folder. After a crash, the caller must sync it before anyone reads it. */
export async function recoverLog(log: PartitionLog, crashed: boolean): Promise<void> {
  const { disk } = log.storage;
  const names = disk.list(log.folder).sort();
  const found: Found[] = [];
  for (const name of names) {
    const [, baseOffset, suffix] = SEGMENT_NAME.exec(name) ?? [];
    if (suffix === SegmentSuffix.Rewritten) {
      await disk.remove(join(log.folder, name));
    } else if (suffix) {
      const segment = new Segment(log, Number(baseOffset), suffix);
      found.push({ segment, fileSize: segment.file.stat().size });
    }
  }
  if (names.includes(CHECKPOINT_FILE) && !restore(log, found, readCheckpoint(log)))
    await discardCheckpoint(log);

  // A segment gets its final name only once the one before it is on disk.
  const lastFinal = found.findLastIndex(({ segment }) => !segment.isProvisional);
  for (const [index, { segment, fileSize }] of found.entries()) {
    const isMergedAway = segment.baseOffset < log.endOffset;
    const followsLoss = segment.isProvisional && log.active && segment.baseOffset !== log.endOffset;
    if (isMergedAway || followsLoss) {
      await segment.remove();
      await log.storage.syncFolder(log.folder);
      continue;
    }
    log.segments.push(segment);
    log.endOffset = segment.endOffset;
    if (fileSize > segment.size) await scan(log, segment, fileSize, index >= lastFinal, crashed);
    if (index >= lastFinal && (crashed || segment.isProvisional)) log.markUnsynced(segment);
  }

  log.raiseStartOffset(log.segments[0]?.baseOffset ?? 0);
  await log.home.maintenance.repair(log);
}

/** A checkpoint holds if the files are as it saw them, but for old ones deleted and new bytes appended. */
function restore(log: PartitionLog, found: Found[], checkpoint: Checkpoint | undefined): boolean {
  const summaries = checkpoint?.segments.filter(
    ({ baseOffset }) => baseOffset >= (found[0]?.segment.baseOffset ?? 0),
  );
  if (!checkpoint || !summaries?.length) return false;
  const holds = summaries.every(({ baseOffset, size }, index) => {
    const { segment, fileSize = -1 } = found[index] ?? {};
    return (
      segment?.baseOffset === baseOffset &&
      (index === summaries.length - 1 ? fileSize >= size : fileSize === size)
    );
  });
  if (!holds) {
    log.storage.report(
      "warn",
      `The segments in ${log.folder} have changed since they were synced, and are read anew`,
    );
    return false;
  }
  for (const [index, summary] of summaries.entries()) found[index]?.segment.restore(summary);
  log.epochs = checkpoint.epochs;
  log.compaction = checkpoint.compaction;
  log.producers.restore(checkpoint);
  return true;
}

async function scan(
  log: PartitionLog,
  segment: Segment,
  fileSize: number,
  isTail: boolean,
  crashed: boolean,
) {
  const salvage = new Salvage(segment, fileSize);
  for (const piece of salvage.pieces(segment.size, segment.endOffset)) {
    if ("batch" in piece) {
      segment.note(piece.header);
      log.apply(piece.batch, piece.header);
      continue;
    }
    const { damage } = piece;
    const reachesEnd = damage.position + damage.size === fileSize;
    if (isTail && (reachesEnd || (crashed && salvage.hasUnwrittenSector(damage)))) {
      await salvage.setAside({ ...damage, size: fileSize - damage.position }, log.storage);
      segment.file.truncate(damage.position);
      log.markUnsynced(segment);
      return;
    }
    segment.isDamaged = true;
    segment.size += damage.size;
  }
}
