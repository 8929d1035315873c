import kafkajs, { type Admin } from "kafkajs";
import { type ApacheKafka, startApacheKafka } from "@/e2e/support/apache-kafka";
import { connected, kafkajsClient } from "@/e2e/support/clients/kafkajs";
import { type Osprey, startOsprey } from "@/e2e/support/osprey";
import { poll } from "@/e2e/support/poll";
import { Dashboard } from "./dashboard";
import { test as base } from "./fixtures";

const { ConfigResourceTypes } = kafkajs;

/** DescribeConfigs' sources for what is set on a topic, on a broker, and for all brokers. */
const DYNAMIC_SOURCES = [1, 2, 3];

/** A dead broker is noticed soon, leaders stay put, and a throttle bites after little data. */
const SETTINGS = {
  "broker.session.timeout.ms": "4000",
  "broker.heartbeat.interval.ms": "500",
  "auto.leader.rebalance.enable": "false",
  "replica.fetch.max.bytes": "65536",
};

interface Trio {
  osprey: Osprey;
  cluster: string;
  bootstrapServers: string;
  /** Absent for the embedded cluster. */
  apache: ApacheKafka | undefined;
}

/** Tests on three brokers, embedded or of Apache Kafka in KRaft mode. `admin` is kafkajs. */
export const test = base.extend<{ admin: Admin }, { trio: Trio }>({
  trio: [
    async ({ backend }, use) => {
      const apache =
        backend === "apache" ? await startApacheKafka({ nodes: 3, settings: SETTINGS }) : undefined;
      try {
        const osprey = await startOsprey({
          args: apache
            ? ["--cluster", `apache=${apache.bootstrapServers}`]
            : ["--brokers", "3", "--broker-port", "0", "--set", "auto.leader.rebalance.enable=false"],
        });
        const cluster = apache ? "apache" : "local";
        // A node's port opens before the controller has let it in.
        const overview = await poll(
          () => osprey.api.overview.get({ cluster }).catch(() => undefined),
          (seen) => seen?.counts.brokersUp === 3,
          100,
        );
        await use({ osprey, cluster, bootstrapServers: overview?.bootstrapServers as string, apache });
        await osprey.stop();
      } finally {
        await apache?.stop();
      }
    },
    { scope: "worker", timeout: 600_000 },
  ],

  app: async ({ page, trio }, use) => {
    await use(await new Dashboard(page, trio.osprey, trio.cluster).signIn());
  },

  admin: async ({ trio }, use) => {
    await connected(kafkajsClient(trio).admin(), use);
  },
});

/** Each partition's leader and replicas, in the order of the partitions. */
export async function partitionsOf(admin: Admin, topic: string) {
  const { topics } = await admin.fetchTopicMetadata({ topics: [topic] });
  return topics.flatMap(({ partitions }) => partitions).sort((a, b) => a.partitionId - b.partitionId);
}

/** The settings of a topic, or of a broker by its id, that were changed while the cluster ran. */
export async function overridesOf(admin: Admin, owner: string | number) {
  const type = typeof owner === "string" ? ConfigResourceTypes.TOPIC : ConfigResourceTypes.BROKER;
  const { resources } = await admin.describeConfigs({
    resources: [{ type, name: String(owner) }],
    includeSynonyms: false,
  });
  const entries = resources.flatMap(({ configEntries }) => configEntries);
  return Object.fromEntries(
    entries
      .filter(({ configSource }) => DYNAMIC_SOURCES.includes(configSource))
      .map(({ configName, configValue }) => [configName, configValue]),
  );
}
