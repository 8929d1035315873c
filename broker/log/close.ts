import type { Refusal } from "../refusal";
import { writeCheckpoint } from "./checkpoint";
import { type Maintenance, needsCheckpoint } from "./maintenance";
import type { PartitionLog } from "./partition-log";

/** Flushes and closes the logs, and tells whether everything reached the disk. */
export async function closeLogs(
  logs: PartitionLog[],
  maintenance: Maintenance,
  reason: Refusal,
): Promise<boolean> {
  const close = async (log: PartitionLog) => {
    log.isClosing = true;
    try {
      // A checkpoint must not meet a job that is rewriting segments.
      if (needsCheckpoint(log) && !maintenance.jobOn(log)) await writeCheckpoint(log).catch(() => {});
      for (let syncing = log.sync(); syncing; syncing = log.sync()) await syncing;
    } finally {
      await log.close(reason);
      await maintenance.jobOn(log);
    }
  };
  return (await Promise.allSettled(logs.map(close))).every(({ status }) => status === "fulfilled");
}
