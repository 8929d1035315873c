import { ErrorCode } from "@/lib/wire/errors";
import type { Cluster } from "./cluster";
import type { Configs } from "./config/configs";
import type { TopicMetadata } from "./controller/metadata";
import { FetchSessions } from "./fetch/sessions";
import { GroupCoordinator } from "./groups/coordinator";
import { removeTopicOffsets } from "./groups/offset-upkeep";
import { startHousekeeping } from "./housekeeping";
import { closeLogs } from "./log/close";
import { LogStore, logHome } from "./log/log-store";
import type { Meter } from "./metrics/meter";
import type { Endpoint } from "./network/session";
import { attempt, Refusal } from "./refusal";
import { Throttle } from "./replication/throttle";
import { Quotas } from "./security/quotas";
import type { Shared } from "./shared";
import { TransactionCoordinator } from "./transactions/coordinator";

/** One running broker, which is what a request's handler works with. It has no sockets: they are brought to it. */
export interface Broker extends Shared {
  cluster: Cluster;
  configs: Configs;
  limits: { frameBytes: number; saslFrameBytes: number };
  logs: LogStore;
  fetchSessions: FetchSessions;
  groups: GroupCoordinator;
  transactions: TransactionCoordinator;
  quotas: Quotas;
  throttle: Throttle;
  endpoints: Endpoint[];
  /** Set once its metrics have been asked for. */
  meter?: Meter;
  /** A paused broker neither reads requests nor copies, like a process that is frozen. */
  isPaused: boolean;
  /** Whether the controller takes it to be running. */
  readonly isAlive: boolean;
  /** Lets the coordinators follow a topic's change, once the logs and their replicas have. */
  onTopicChange(after: TopicMetadata | undefined, before: TopicMetadata | undefined): void;
  /** Flushes and closes its logs, and tells whether all of them reached the disk. */
  close(): Promise<boolean>;
}

/** Recovers a broker's logs. It leads nothing until the cluster has shown it the metadata. */
export async function openBroker(
  cluster: Cluster,
  configs: Configs,
  folder: string,
  crashed: boolean,
): Promise<Broker> {
  const { shared } = cluster;
  const { host, storage, maintenance, metadata, controller } = shared;
  const logs = new LogStore(logHome(storage, folder, maintenance), folder, configs, (topicId) => {
    const topic = metadata.topic.get(topicId);
    if (topic) cluster.showTopic(topic, topic);
  });
  await logs.open(metadata, crashed);
  const groups = new GroupCoordinator(cluster, configs, logs);
  const transactions = new TransactionCoordinator(cluster, logs);
  const broker: Broker = {
    ...shared,
    cluster,
    configs,
    limits: {
      frameBytes: configs.number("socket.request.max.bytes"),
      saslFrameBytes: configs.number("sasl.server.max.receive.size"),
    },
    logs,
    fetchSessions: new FetchSessions(host.clock, configs.number("max.incremental.fetch.session.cache.slots")),
    groups,
    transactions,
    quotas: new Quotas(host.clock, configs, metadata),
    throttle: new Throttle(host.clock, configs),
    endpoints: [],
    meter: undefined,
    isPaused: false,
    get isAlive() {
      return controller.liveNodeIds.has(configs.nodeId);
    },
    onTopicChange(after, before) {
      for (const { log } of [groups, transactions]) if (after?.name === log.topic) log.follow();
      if (after?.partitions.length !== before?.partitions.length) groups.onTopicsChanged();
      if (before && !after) attempt(() => removeTopicOffsets(groups, before.name));
    },
    async close() {
      stopHousekeeping();
      for (const { log } of [groups, transactions]) log.resign();
      await logs.settle();
      return closeLogs(
        [...logs.all()],
        maintenance,
        new Refusal(ErrorCode.NotLeaderOrFollower, "The broker is stopping"),
      );
    },
  };
  const stopHousekeeping = startHousekeeping(broker);
  return broker;
}
