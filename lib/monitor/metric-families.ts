import { formatAddress } from "@/lib/kafka/address";
import { figuresOf } from "./figures";
import { label, type MetricsText, type MetricValue } from "./metrics-text";
import type { Monitor } from "./monitor";
import type { PartitionTable } from "./partition-table";
import type { Group, Snapshot, Subscription, Topic } from "./snapshot";
import { addCount, known } from "./unknown";

export interface Family<Source> {
  name: string;
  help: string;
  /** Writes one cluster's lines, each starting with `series`. A long one yields where it may be paused. */
  lines(text: MetricsText, series: string, source: Source): Iterable<void> | undefined;
}

const single = <Source>(
  name: string,
  help: string,
  read: (source: Source) => MetricValue,
): Family<Source> => ({
  name,
  help,
  lines: (text, series, source) => void text.line(series, read(source)),
});

type Write<Subject> = (text: MetricsText, series: string, subject: Subject, snapshot: Snapshot) => void;

const eachTopic = (name: string, help: string, write: Write<Topic>): Family<Snapshot> => ({
  name,
  help,
  *lines(text, series, snapshot) {
    for (const topic of snapshot.topics.values()) {
      yield write(text, `${series},${label("topic", topic.name)}`, topic, snapshot);
    }
  },
});

const eachPartition = (
  name: string,
  help: string,
  read: (table: PartitionTable, row: number) => MetricValue,
) =>
  eachTopic(name, help, (text, series, { firstRow, partitionCount }, { partitions }) => {
    text.partitionLines(series, partitionCount, (partition) => read(partitions, firstRow + partition));
  });

const eachGroup = (name: string, help: string, write: Write<Group>): Family<Snapshot> => ({
  name,
  help,
  *lines(text, series, snapshot) {
    for (const group of snapshot.groups.values()) {
      if (group.state === "Unknown") continue;
      yield write(text, `${series},${label("consumergroup", group.name)}`, group, snapshot);
    }
  },
});

const eachSubscription = (name: string, help: string, write: Write<Subscription>) =>
  eachGroup(name, help, (text, series, { subscriptions }, snapshot) => {
    for (const subscription of subscriptions) {
      write(text, `${series},${label("topic", subscription.topic.name)}`, subscription, snapshot);
    }
  });

const eachCommit = (name: string, help: string, read: (committed: bigint, logEnd: bigint) => MetricValue) =>
  eachSubscription(name, help, (text, series, { topic, firstRow }, { positions, partitions }) => {
    text.partitionLines(series, topic.partitionCount, (partition) =>
      read(
        positions.committed[firstRow + partition] as bigint,
        partitions.logEnd[topic.firstRow + partition] as bigint,
      ),
    );
  });

/** A sum that leaves partitions out would look like a recovery, so it gets no line. */
const groupFigure = (name: string, help: string, read: (group: Group) => MetricValue) =>
  eachGroup(name, help, (text, series, group) =>
    text.line(series, group.figures.incomplete ? null : read(group)),
  );

const rounded = (seconds: number) => Math.round(seconds * 1000) / 1000;

export const CLUSTER_FAMILIES: Family<Monitor>[] = [
  single("osprey_cluster_up", "1 if the cluster answers, 0 if not", ({ stale }) => Number(!stale)),
  single("osprey_sample_duration_seconds", "How long the last sample took", ({ stale, sampleSeconds }) =>
    stale ? null : sampleSeconds,
  ),
  single("osprey_sample_timestamp_seconds", "When the cluster last answered", ({ snapshot }) =>
    snapshot ? snapshot.sampledAt / 1000 : null,
  ),
];

/** Those that start with `kafka_` have the names, labels and meanings of kafka_exporter's. */
export const SNAPSHOT_FAMILIES: Family<Snapshot>[] = [
  single("kafka_brokers", "Brokers that the cluster lists", ({ brokers }) => {
    return brokers.filter(({ state }) => state !== "down").length;
  }),
  {
    name: "kafka_broker_info",
    help: "A listed broker's address",
    *lines(text, series, { brokers }) {
      for (const { id, address, state } of brokers) {
        if (state === "down" || !address) continue;
        yield text.line(`${series},${label("address", formatAddress(address))},id="${id}"`, 1);
      }
    },
  },
  eachTopic("kafka_topic_partitions", "Partitions of the topic", (text, series, { partitionCount }) =>
    text.line(series, partitionCount),
  ),
  eachPartition("kafka_topic_partition_current_offset", "End of the log", (table, row) =>
    known(table.logEnd[row]),
  ),
  eachPartition("kafka_topic_partition_oldest_offset", "Start of the log", (table, row) =>
    known(table.logStart[row]),
  ),
  eachPartition("kafka_topic_partition_leader", "Id of the leader", ({ leader }, row) =>
    leader[row] === -1 ? null : (leader[row] as number),
  ),
  eachPartition("kafka_topic_partition_leader_is_preferred", "1 if the first replica leads", (table, row) =>
    Number(table.leader[row] === table.slotBroker[table.firstSlot[row] as number]),
  ),
  eachPartition("kafka_topic_partition_replicas", "Replicas", (table, row) => table.replicaCount(row)),
  eachPartition("kafka_topic_partition_in_sync_replica", "Replicas in sync", (table, row) =>
    table.inSyncCount(row),
  ),
  eachPartition(
    "kafka_topic_partition_under_replicated_partition",
    "1 if a replica is out of sync",
    (table, row) => Number(table.inSyncCount(row) < table.replicaCount(row)),
  ),
  eachGroup("kafka_consumergroup_members", "Members of the group", (text, series, { members }) =>
    text.line(series, members.length),
  ),
  eachCommit("kafka_consumergroup_current_offset", "The commit; -1 with none", (committed) => committed),
  eachCommit(
    "kafka_consumergroup_lag",
    "End of the log minus the commit; -1 with none",
    (committed, logEnd) => (logEnd < 0n ? null : committed < 0n ? -1 : logEnd - committed),
  ),
  eachSubscription(
    "kafka_consumergroup_current_offset_sum",
    "Sum of the commits on the topic",
    (text, series, { topic, firstRow }, { positions }) => {
      let sum: bigint | null = null;
      for (let row = firstRow; row < firstRow + topic.partitionCount; row++) {
        sum = addCount(sum, known(positions.committed[row]));
      }
      text.line(series, sum);
    },
  ),
  eachSubscription(
    "kafka_consumergroup_lag_sum",
    "Sum of the lag on the topic",
    (text, series, one, snapshot) => {
      const { incomplete, offsetLag } = figuresOf(snapshot, [one]);
      text.line(series, incomplete ? null : offsetLag);
    },
  ),
  groupFigure("osprey_consumergroup_lag", "Records left to read", ({ figures }) => figures.provenLag),
  groupFigure(
    "osprey_consumergroup_lag_seconds",
    "How long the oldest unread record has waited for certain",
    ({ figures }) => rounded(figures.provenLagSeconds),
  ),
  groupFigure(
    "osprey_consumergroup_seconds_until_loss",
    "The earliest that retention can delete an unread record",
    ({ figures }) => Math.round(figures.secondsUntilLoss),
  ),
  eachGroup(
    "osprey_consumergroup_status",
    "1, with the group's status as a label",
    (text, series, { figures }) => text.line(`${series},status="${figures.status}"`, 1),
  ),
];
