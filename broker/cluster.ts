import { ConfigResourceType, TRANSACTIONS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import { type Broker, openBroker } from "./broker";
import type { Configs } from "./config/configs";
import { withMove } from "./controller/leadership";
import { configKey, type TopicMetadata } from "./controller/metadata";
import type { DataFolder } from "./data-folder";
import { startClusterHousekeeping } from "./housekeeping";
import { closeLogs } from "./log/close";
import { partitionForKey } from "./log/coordinator-log";
import type { PartitionLog } from "./log/partition-log";
import { outcomeOf, Refusal } from "./refusal";
import { Replication } from "./replication/replication";
import { missingReplicas, withFullestInSync, withoutWiped } from "./replication/start-up";
import { openShared, type Shared } from "./shared";
import { StartError } from "./start-error";
import type { Cancel } from "./system/clock";
import type { Host } from "./system/host";
import { Limiter } from "./system/limiter";
import type { TransactionCoordinator } from "./transactions/coordinator";

/** How long a broker that stops gives its followers to fetch its last records. */
const HANDOVER_MS = 2000;

/** One controller and its brokers, which can be stopped, started and paused one by one. */
export class Cluster {
  /** Those that are running or paused. */
  readonly brokers = new Map<number, Broker>();
  readonly replication: Replication;
  private readonly operations = new Limiter();
  private readonly sessionTimers = new Map<number, Cancel>();
  private stopHousekeeping?: Cancel;
  private isAllFlushed = true;

  private constructor(
    readonly shared: Shared,
    readonly configs: ReadonlyMap<number, Configs>,
    private readonly folder: DataFolder,
  ) {
    this.replication = new Replication(shared.host.clock, shared.leadership, this.brokers);
  }

  static async open(host: Host, root: string, given: Map<string, string>, brokerCount = 1): Promise<Cluster> {
    const { shared, configs, first, folder } = await openShared(host, root, given, brokerCount);
    const cluster = new Cluster(shared, configs, folder);
    try {
      await cluster.boot(first);
    } catch (error) {
      cluster.isAllFlushed = !folder.crashed;
      await cluster.close();
      throw error;
    }
    return cluster;
  }

  /** The log that takes the partition's writes, if its leader is running. */
  leaderLog(topic: string, partition: number): PartitionLog | undefined {
    const leader = this.brokers.get(
      this.shared.metadata.topicsByName.get(topic)?.partitions[partition]?.leader ?? -1,
    );
    const log = leader?.isPaused ? undefined : leader?.logs.partition(topic, partition);
    return log?.isLeader && !log.offline ? log : undefined;
  }

  /** The node that leads the key's partition of an internal topic, or -1. */
  coordinatorOf(topic: string, key: string): number {
    const partitions = this.shared.metadata.topicsByName.get(topic)?.partitions;
    return partitions?.[partitionForKey(key, partitions.length)]?.leader ?? -1;
  }

  transactionsFor(transactionalId: string): TransactionCoordinator {
    const broker = this.brokers.get(this.coordinatorOf(TRANSACTIONS_TOPIC, transactionalId));
    if (!broker || broker.isPaused) throw new Refusal(ErrorCode.CoordinatorNotAvailable);
    return broker.transactions;
  }

  /** Brings the logs, their replicas and then the coordinators in step with a topic. */
  showTopic(after: TopicMetadata | undefined, before: TopicMetadata | undefined): void {
    for (const { logs } of this.brokers.values()) after ? logs.update(after) : before && logs.remove(before);
    if (after) this.replication.refresh(after);
    else if (before) this.replication.forget(before.id);
    for (const broker of this.brokers.values()) broker.onTopicChange(after, before);
  }

  /** Starts a stopped broker, or lets a paused one go on. `listen` runs before clients are told of it. */
  startBroker(nodeId: number, listen: (broker: Broker) => Promise<void>): Promise<void> {
    return this.operations.run(async () => {
      const broker = this.brokers.get(nodeId) ?? (await this.reopen(nodeId, listen));
      this.sessionTimers.get(nodeId)?.();
      broker.isPaused = false;
      await this.setAlive(nodeId, true);
    });
  }

  /** `disconnect` closes its sockets. Its partitions move to other leaders before this resolves. */
  stopBroker(nodeId: number, disconnect: () => void): Promise<void> {
    return this.operations.run(async () => {
      const broker = this.brokers.get(nodeId);
      if (!broker) return;
      this.sessionTimers.get(nodeId)?.();
      disconnect();
      await this.handOver(broker);
      await this.setAlive(nodeId, false);
      this.brokers.delete(nodeId);
      this.showAll();
      this.isAllFlushed = (await broker.close()) && this.isAllFlushed;
    });
  }

  /** As with a frozen process, the controller notices only after `broker.session.timeout.ms`. */
  pauseBroker(nodeId: number): Promise<void> {
    return this.operations.run(() => {
      const broker = this.brokers.get(nodeId);
      if (!broker || broker.isPaused) return;
      broker.isPaused = true;
      const timeoutMs = broker.configs.number("broker.session.timeout.ms");
      this.sessionTimers.set(
        nodeId,
        this.shared.host.clock.after(timeoutMs, () => this.setAlive(nodeId, false)),
      );
    });
  }

  close(): Promise<void> {
    return this.operations.run(async () => {
      const { metadataLog, maintenance } = this.shared;
      this.stopHousekeeping?.();
      for (const cancel of this.sessionTimers.values()) cancel();
      const brokers = [...this.brokers.values()];
      this.brokers.clear();
      this.replication.close();
      const flushed = await Promise.all(brokers.map((broker) => broker.close()));
      flushed.push(
        await closeLogs(
          [metadataLog],
          maintenance,
          new Refusal(ErrorCode.NotController, "The cluster is stopping"),
        ),
      );
      if (this.isAllFlushed && flushed.every(Boolean)) this.folder.markClean();
    });
  }

  private async boot(first: Configs): Promise<void> {
    const { metadata, controller, leadership, maintenance } = this.shared;
    const { nodeIds } = controller;
    this.refuseMissingNodes(nodeIds);
    for (const nodeId of nodeIds) controller.liveNodeIds.add(nodeId);
    await this.forgetWiped(nodeIds);
    for (const nodeId of nodeIds)
      this.brokers.set(nodeId, await this.openBroker(nodeId, this.folder.crashed));

    const internalFactor = first.number("offsets.topic.replication.factor");
    await leadership.editAll((stored, topic, index) => {
      // After a crash the logs may have lost their tails, and a new epoch lets followers and consumers find that out.
      const leaderEpoch = stored.leaderEpoch + (this.folder.crashed ? 1 : 0);
      const partition = withFullestInSync(
        this.folder.crashed ? { ...stored, leaderEpoch } : stored,
        topic,
        index,
        this.brokers,
      );
      const missing = missingReplicas(partition, topic, internalFactor, nodeIds);
      return missing.length > 0 ? withMove(partition, [...partition.replicas, ...missing]) : partition;
    });
    metadata.watch("topic", (after, before) => this.showTopic(after, before));
    metadata.watch("config", (_after, _before, key) => {
      if (key.startsWith(configKey(ConfigResourceType.Broker, ""))) this.showAll();
    });
    this.showAll();
    // Commits that a power cut left past their log's end are lowered before those offsets are used again.
    await Promise.all(
      [...this.brokers.values()].flatMap(({ groups, transactions }) => [
        groups.log.loaded(),
        transactions.log.loaded(),
      ]),
    );
    maintenance.start();
    this.stopHousekeeping = startClusterHousekeeping(this, first);
  }

  private replicaHolders(): Set<number> {
    return new Set(
      [...this.shared.metadata.topic.values()].flatMap(({ partitions }) =>
        partitions.flatMap(({ replicas }) => replicas),
      ),
    );
  }

  private refuseMissingNodes(nodeIds: number[]): void {
    const holders = this.replicaHolders();
    const missing = [...holders].filter((id) => !nodeIds.includes(id));
    if (missing.length === 0) return;
    const [lowest, highest] = [Math.min(...holders), Math.max(...holders)];
    const firstId = Math.min(lowest, nodeIds[0] ?? 0);
    const fix = lowest < (nodeIds[0] ?? 0) ? `node.id=${lowest}` : `--brokers ${highest - firstId + 1}`;
    throw new StartError(
      `The data folder has partitions on broker ${missing.sort().join(" and ")}, which would not run. Start with ${fix}.`,
    );
  }

  /** It is on record before the folder is made again, so that a crash in between cannot hide the loss. */
  private async forgetWiped(nodeIds: number[]): Promise<void> {
    const wiped = nodeIds.filter((nodeId) => !this.shared.host.disk.exists(this.folder.brokerFolder(nodeId)));
    if (wiped.length === 0) return;
    const held = this.replicaHolders();
    for (const nodeId of wiped.filter((id) => held.has(id))) {
      this.shared.host.report(
        "warn",
        `The folder of broker ${nodeId} is gone. What no other broker has is lost.`,
      );
    }
    await this.shared.leadership.editAll((partition) => withoutWiped(partition, wiped));
    await this.folder.makeBrokerFolders(wiped);
  }

  private openBroker(nodeId: number, crashed: boolean): Promise<Broker> {
    return openBroker(this, this.configs.get(nodeId) as Configs, this.folder.brokerFolder(nodeId), crashed);
  }

  private async reopen(nodeId: number, listen: (broker: Broker) => Promise<void>): Promise<Broker> {
    await this.forgetWiped([nodeId]);
    const broker = await this.openBroker(nodeId, !this.isAllFlushed);
    try {
      await listen(broker);
    } catch (error) {
      await broker.close();
      throw error;
    }
    this.brokers.set(nodeId, broker);
    // Topics may have been deleted while it was reading its logs.
    for (const { metadata } of broker.logs.byId.values())
      if (!this.shared.metadata.topic.has(metadata.id)) broker.logs.remove(metadata);
    return broker;
  }

  /** If the metadata cannot be written now, housekeeping tries again. */
  private async setAlive(nodeId: number, isAlive: boolean): Promise<void> {
    const { controller, leadership } = this.shared;
    if (isAlive) controller.liveNodeIds.add(nodeId);
    else controller.liveNodeIds.delete(nodeId);
    await leadership.editAll().catch(outcomeOf);
    this.showAll();
  }

  /** So that even records sent with `acks=1` outlive a broker that is stopped in good order. */
  private async handOver(broker: Broker): Promise<void> {
    const led = [...this.replication.open()].filter(({ leader }) => leader === broker && !broker.isPaused);
    let cancel: Cancel | undefined;
    const timeout = new Promise<void>((resolve) => {
      cancel = this.shared.host.clock.after(HANDOVER_MS, resolve);
    });
    await Promise.race([Promise.allSettled(led.map(({ log }) => log.committed())), timeout]);
    cancel?.();
  }

  private showAll(): void {
    const topics = [...this.shared.metadata.topic.values()];
    // A coordinator that loads looks at the logs of every topic.
    for (const topic of topics) for (const { logs } of this.brokers.values()) logs.update(topic);
    for (const topic of topics) this.showTopic(topic, topic);
  }
}
