import { ErrorCode } from "@/lib/wire/errors";
import { DescribeLogDirs } from "@/lib/wire/messages";
import { defineHandler } from "./handler";

/** A broker has one log folder. Unknown topics and partitions are left out. */
export const describeLogDirs = defineHandler(
  DescribeLogDirs,
  (request, { logs, host, configs }, { rights }) => {
    if (!rights.may("Describe", "Cluster"))
      return { errorCode: ErrorCode.ClusterAuthorizationFailed, results: [] };
    const asked =
      request.topics ??
      Array.from(logs.byName, ([topic, entry]) => ({ topic, partitions: [...entry.logs.keys()] }));
    const topics = asked.flatMap(({ topic, partitions: indexes }) => {
      const partitions = [...new Set(indexes)].flatMap((partitionIndex) => {
        const isHeld = logs
          .find(topic)
          ?.metadata.partitions[partitionIndex]?.replicas.includes(configs.nodeId);
        const log = isHeld && logs.partition(topic, partitionIndex);
        return log
          ? { partitionIndex, partitionSize: BigInt(log.size), offsetLag: 0n, isFutureKey: false }
          : [];
      });
      return partitions.length > 0 ? { name: topic, partitions } : [];
    });
    const { totalBytes, freeBytes } = host.disk.space(logs.folder);
    const space = { totalBytes: BigInt(totalBytes), usableBytes: BigInt(freeBytes) };
    return {
      errorCode: ErrorCode.None,
      results: [{ errorCode: ErrorCode.None, logDir: logs.folder, topics, ...space }],
    };
  },
);
