import type { KafkaClient } from "@/lib/kafka/client";
import { unanswered } from "@/lib/kafka/errors";
import { ErrorCode } from "@/lib/wire/errors";
import { DescribeLogDirs } from "@/lib/wire/messages";
import { type Layout, rowOf } from "./partition-table";
import type { LogDir } from "./snapshot";
import { known } from "./unknown";

/** One broker's folders; none if it does not tell. Each replica's size goes into the layout's table. */
export async function readLogDirs(
  client: KafkaClient,
  broker: number,
  laidOut: Promise<Layout>,
): Promise<LogDir[]> {
  const asked = client.send(broker, DescribeLogDirs, { topics: null }).catch(unanswered);
  const [response, layout] = await Promise.all([asked, laidOut]);
  const table = layout.partitions;
  return (response?.results ?? []).map(({ errorCode, logDir, topics, totalBytes, usableBytes }) => {
    let size = 0n;
    for (const { name, partitions } of topics) {
      for (const { partitionIndex, partitionSize, isFutureKey } of partitions) {
        size += partitionSize;
        const row = isFutureKey ? -1 : rowOf(layout, name, partitionIndex);
        const slot = row < 0 ? -1 : table.slotOf(row, broker);
        if (slot >= 0) table.slotSize[slot] = partitionSize;
      }
    }
    const online = errorCode === ErrorCode.None;
    return { path: logDir, online, size, totalBytes: known(totalBytes), freeBytes: known(usableBytes) };
  });
}
