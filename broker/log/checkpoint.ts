import { join } from "node:path";
import type { PartitionLog } from "./partition-log";
import type { ProducersSnapshot } from "./producers";
import type { SegmentSummary } from "./segment";

export const CHECKPOINT_FILE = "checkpoint";

/** A log's state as of bytes that are all on disk. It only saves time: the segments say the same. */
export interface Checkpoint extends ProducersSnapshot {
  segments: SegmentSummary[];
  epochs: PartitionLog["epochs"];
  compaction: PartitionLog["compaction"];
}

export async function writeCheckpoint(log: PartitionLog): Promise<void> {
  const { segments, epochs, compaction, producers, bytesSinceCheckpoint } = log;
  const checkpoint: Checkpoint = {
    segments: segments.map((segment) => segment.summary),
    epochs,
    compaction,
    ...producers.snapshot(),
  };
  const content = Buffer.from(JSON.stringify(checkpoint));
  await log.sync();
  if (log.offline) return;
  for (const segment of segments) segment.saveIndex();
  log.storage.writeChecked(join(log.folder, CHECKPOINT_FILE), content);
  log.bytesSinceCheckpoint -= bytesSinceCheckpoint;
}

export function readCheckpoint(log: PartitionLog): Checkpoint | undefined {
  const content = log.storage.readChecked(join(log.folder, CHECKPOINT_FILE));
  return content && JSON.parse(content.toString());
}

/** Must come before any change to bytes that a checkpoint may describe. */
export async function discardCheckpoint(log: PartitionLog): Promise<void> {
  log.bytesSinceCheckpoint = log.size;
  await log.storage.disk.remove(join(log.folder, CHECKPOINT_FILE));
  await log.storage.syncFolder(log.folder);
}
