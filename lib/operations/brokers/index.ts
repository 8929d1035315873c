import type { BrokerDetail, BrokerRow } from "@/lib/contract/brokers";
import { paginate } from "@/lib/contract/paginate";
import type { Broker, Snapshot } from "@/lib/monitor/snapshot";
import { addCount, known } from "@/lib/monitor/unknown";
import { exact, measured } from "../clusters/json";
import { brokerIn, monitorOf, viewOf } from "../clusters/view";
import { operations } from "../implement";
import { configs, previewConfigs, updateConfigs } from "./configs";
import { control, embedded } from "./embedded";

const LARGEST_TOPICS = 20;

function toRow(broker: Broker): BrokerRow {
  const { id, address, rack, state, leaders, replicas, outOfSyncReplicas, disk } = broker;
  return {
    id,
    host: address?.host ?? null,
    port: address?.port ?? null,
    rack,
    state,
    leaders,
    replicas,
    outOfSyncReplicas,
    sizeBytes: exact(broker.size),
    diskTotalBytes: exact(disk?.totalBytes ?? null),
    diskFreeBytes: exact(disk?.freeBytes ?? null),
    messagesInPerSecond: measured(broker.messagesIn),
    bytesInPerSecond: measured(broker.bytesIn),
  };
}

function largestTopics({ topics, partitions }: Snapshot, broker: number): BrokerDetail["largestTopics"] {
  const held = [];
  for (const { name, firstRow, partitionCount } of topics.values()) {
    let replicas = 0;
    let size: bigint | null = null;
    for (let row = firstRow; row < firstRow + partitionCount; row++) {
      const slot = partitions.slotOf(row, broker);
      if (slot < 0) continue;
      replicas++;
      size = addCount(size, known(partitions.slotSize[slot]));
    }
    if (size !== null) held.push({ topic: name, replicas, size, rank: Number(size) });
  }
  return held
    .sort((a, b) => b.rank - a.rank)
    .slice(0, LARGEST_TOPICS)
    .map(({ topic, replicas, size }) => ({ topic, replicas, sizeBytes: String(size) }));
}

export const brokers = {
  list: operations.brokers.list.handler(({ input, context }) => {
    const { snapshot, freshness } = viewOf(context, input.cluster);
    const searched = ({ id, address, rack }: Broker) => `${id} ${address?.host ?? ""} ${rack ?? ""}`;
    const { rows, total } = paginate(snapshot.brokers, input, searched, {
      id: ({ id }) => id,
      leaders: ({ leaders }) => leaders,
      replicas: ({ replicas }) => replicas,
      size: ({ size }) => size,
      messagesIn: ({ messagesIn }) => messagesIn,
    });
    return { items: rows.map(toRow), total, ...freshness };
  }),

  get: operations.brokers.get.handler(({ input, context }) => {
    const view = viewOf(context, input.cluster);
    const broker = brokerIn(view, input.broker);
    const logDirs = broker.logDirs.map(({ path, online, size, totalBytes, freeBytes }) => ({
      path,
      online,
      sizeBytes: String(size),
      totalBytes: exact(totalBytes),
      freeBytes: exact(freeBytes),
    }));
    const problem = broker.scrape && "problem" in broker.scrape ? broker.scrape.problem : null;
    const hasSource = Boolean(monitorOf(context, input.cluster).options.metricsUrl);
    return {
      ...toRow(broker),
      metrics: { source: problem ? "failing" : hasSource ? "scraped" : "none", problem } as const,
      ...view.freshness,
      logDirs,
      largestTopics: largestTopics(view.snapshot, broker.id),
    };
  }),

  configs,
  previewConfigs,
  updateConfigs,
  embedded,
  control,
};
