import { discardCheckpoint } from "./checkpoint";
import type { PartitionLog } from "./partition-log";

/** Cuts a closed log's files at `offset`. The newest go first, so a crash on the way leaves no hole. */
export async function truncateFiles(log: PartitionLog, offset: number): Promise<void> {
  if (!log.active) return;
  await discardCheckpoint(log);
  for (const segment of log.segments.toReversed()) {
    if (segment.baseOffset >= offset) {
      await segment.remove();
      await log.storage.syncFolder(log.folder);
      continue;
    }
    segment.file.truncate(segment.locate(offset)?.position ?? segment.size);
    await segment.removeIndex();
    await segment.file.sync();
    segment.file.close();
    return log.storage.syncFolder(log.folder);
  }
  await log.storage.disk.remove(log.folder);
}
