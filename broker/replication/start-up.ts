import type { Broker } from "../broker";
import { without } from "../controller/leadership";
import type { PartitionMetadata, TopicMetadata } from "../controller/metadata";
import { isInternal } from "../controller/topics";

/** As in Kafka, more copies of the internal topics than this would only slow commits down. */
export const USUAL_REPLICATION_FACTOR = 3;

/** A broker that lost its folder is in sync with nobody, even where it was the last that was. */
export function withoutWiped(partition: PartitionMetadata, wipedNodeIds: number[]): PartitionMetadata {
  return partition.replicas.length > 1
    ? { ...partition, isr: without(partition.isr, wipedNodeIds) }
    : partition;
}

/** Any replica in sync has all that was acknowledged, unless its files were lost. The fullest is the safe choice. */
export function withFullestInSync(
  partition: PartitionMetadata,
  topic: TopicMetadata,
  index: number,
  brokers: ReadonlyMap<number, Broker>,
): PartitionMetadata {
  if (partition.isr.length < 2) return partition;
  const ends = partition.isr.map((id) => {
    const log = brokers.get(id)?.logs.byId.get(topic.id)?.logs[index];
    return { id, epoch: log?.epochs.at(-1)?.epoch ?? -1, offset: log?.endOffset ?? 0 };
  });
  const isBehind = (one: (typeof ends)[number]) =>
    ends.some((other) => (other.epoch - one.epoch || other.offset - one.offset) > 0);
  return { ...partition, isr: ends.filter((end) => !isBehind(end)).map(({ id }) => id) };
}

/** The replicas that an internal topic lacks, now that there are more brokers than when it was made. */
export function missingReplicas(
  partition: PartitionMetadata,
  topic: TopicMetadata,
  factor: number,
  nodeIds: number[],
): number[] {
  if (!isInternal(topic.name) || partition.move) return [];
  return without(nodeIds, partition.replicas).slice(0, Math.max(0, factor - partition.replicas.length));
}
