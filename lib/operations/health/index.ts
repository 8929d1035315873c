import type { Health, Troubles } from "@/lib/contract/health";
import { electPreferredLeaders } from "@/lib/kafka/replicas";
import { rowOf } from "@/lib/monitor/partition-table";
import type { Broker } from "@/lib/monitor/snapshot";
import { withKafka } from "../clusters/kafka-refusals";
import { monitorOf, viewOf } from "../clusters/view";
import { operations } from "../implement";
import { map } from "./map";
import { troublesOf } from "./troubles";

function skewOf(brokers: readonly Broker[], figure: (broker: Broker) => number): Health["leaderSkew"] {
  const up = brokers.filter(({ state }) => state === "up");
  const mean = up.reduce((sum, broker) => sum + figure(broker), 0) / up.length;
  const [most] = up.toSorted((a, b) => figure(b) - figure(a));
  return most && up.length > 1 && mean > 0 ? { broker: most.id, aboveMean: figure(most) / mean - 1 } : null;
}

const get = operations.health.get.handler(({ input, context }) => {
  const { snapshot, freshness } = viewOf(context, input.cluster);
  const { brokers, topics, partitions } = snapshot;
  const all = [...topics.values()].map(troublesOf(snapshot));
  const sum = (kind: keyof Troubles) => all.reduce((total, troubles) => total + troubles[kind], 0);
  const racks = brokers.some(({ rack }) => rack) ? [...new Set(brokers.map(({ rack }) => rack))].sort() : [];
  const ids = (wanted: (broker: Broker) => boolean) => brokers.filter(wanted).map(({ id }) => id);
  return {
    ...freshness,
    partitions: partitions.length,
    troubles: {
      offline: sum("offline"),
      underMinIsr: sum("underMinIsr"),
      underReplicated: sum("underReplicated"),
      notPreferred: sum("notPreferred"),
      sharedRack: sum("sharedRack"),
    },
    missingBrokers: ids(({ state }) => state !== "up"),
    leaderSkew: skewOf(brokers, ({ leaders }) => leaders),
    diskSkew: skewOf(brokers, ({ size }) => Number(size ?? Number.NaN)),
    racks: racks.map((rack) => ({ rack, brokers: ids((broker) => broker.rack === rack) })),
  };
});

const electLeaders = operations.health.electLeaders.handler(({ input, context }) =>
  withKafka(input, async () => {
    const monitor = monitorOf(context, input.cluster);
    const displaced = (await monitor.client.metadata()).topics.flatMap(({ name, partitions }) =>
      partitions
        .filter(({ leaderId, replicaNodes }) => leaderId !== replicaNodes[0])
        .map(({ partitionIndex }) => ({ topic: name ?? "", partition: partitionIndex })),
    );
    const elected = await electPreferredLeaders(monitor.client, displaced);
    const outcome = { elected: elected.length, waiting: displaced.length - elected.length };
    context.noteInAudit(outcome);
    await monitor.showChange((snapshot) =>
      elected.every(({ topic, partition }) => {
        const row = rowOf(snapshot, topic, partition);
        return row < 0 || snapshot.partitions.leader[row] === snapshot.partitions.preferredLeader(row);
      }),
    );
    return outcome;
  }),
);

export const health = { get, map, electLeaders };
