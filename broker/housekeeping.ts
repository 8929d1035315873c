import type { Broker } from "./broker";
import type { Cluster } from "./cluster";
import type { BrokerConfigKey } from "./config/catalogue";
import type { Configs } from "./config/configs";
import { NO_LEADER } from "./controller/leadership";
import { IDLE_SESSION_MS } from "./fetch/sessions";
import { expireOffsets } from "./groups/offset-upkeep";
import { type Maintenance, needsCheckpoint } from "./log/maintenance";
import type { PartitionLog } from "./log/partition-log";
import { attempt, outcomeOf } from "./refusal";
import { type Cancel, type Clock, repeat } from "./system/clock";

const MIN_INTERVAL_MS = 10;
const IDLE_QUOTA_MS = 3_600_000;
const MAX_LAG_CHECK_MS = 5000;

type Every = (interval: BrokerConfigKey | number, run: () => void) => void;

/** What fails now is tried again at the next round. */
function schedule(clock: Clock, configs: Configs, plan: (every: Every) => void): Cancel {
  const stops: Cancel[] = [];
  plan((interval, run) => {
    const intervalMs = () =>
      Math.max(MIN_INTERVAL_MS, typeof interval === "number" ? interval : configs.number(interval));
    stops.push(repeat(clock, intervalMs, () => attempt(run)));
  });
  return () => {
    for (const stop of stops) stop();
  };
}

function maintainLogs(every: Every, maintenance: Maintenance, logs: () => Iterable<PartitionLog>): void {
  const maintainWhere = (isDue: (log: PartitionLog) => boolean, withCheckpoint = false) => {
    for (const log of logs()) if (log.active && isDue(log)) maintenance.request(log, withCheckpoint);
  };
  every("log.retention.check.interval.ms", () => maintainWhere(() => true));
  every("log.cleaner.backoff.ms", () => maintainWhere((log) => log.config.compacts));
  every("log.flush.offset.checkpoint.interval.ms", () => maintainWhere(needsCheckpoint, true));
}

/** Everything that a broker does by the clock. */
export function startHousekeeping(broker: Broker): Cancel {
  const {
    configs,
    groups,
    transactions,
    logs,
    host: { clock },
  } = broker;
  return schedule(clock, configs, (every) => {
    maintainLogs(every, broker.maintenance, () => logs.all());
    every("offsets.retention.check.interval.ms", () => {
      for (const group of groups.groups.values()) expireOffsets(groups, group);
    });
    every("producer.id.expiration.check.interval.ms", () => {
      const beforeMs = clock.now() - configs.number("producer.id.expiration.ms");
      for (const log of logs.all()) log.producers.expire(beforeMs);
    });
    every("transaction.remove.expired.transaction.cleanup.interval.ms", () => {
      transactions.expire(clock.now() - configs.number("transactional.id.expiration.ms"));
    });
    every(IDLE_SESSION_MS, () => {
      broker.fetchSessions.closeIdle();
      broker.buffers.clear();
      broker.quotas.forgetIdle(clock.monotonicMs() - IDLE_QUOTA_MS);
    });
  });
}

/** Everything that the controller does by the clock. */
export function startClusterHousekeeping({ shared, replication }: Cluster, configs: Configs): Cancel {
  const {
    leadership,
    controller,
    host: { clock },
  } = shared;
  return schedule(clock, configs, (every) => {
    maintainLogs(every, shared.maintenance, () => [shared.metadataLog]);
    if (controller.nodeIds.length === 1) return;
    every(Math.min(configs.number("replica.lag.time.max.ms") / 2, MAX_LAG_CHECK_MS), () => {
      for (const set of replication.open()) set.checkLag(clock.monotonicMs());
      // Also makes the elections that a changed setting now allows, or that a full disk held up.
      leadership.editAll().catch(outcomeOf);
    });
    if (!configs.flag("auto.leader.rebalance.enable")) return;
    every(configs.number("leader.imbalance.check.interval.seconds") * 1000, () => {
      const rebalance = leadership.editAll((partition) => {
        const [preferred = NO_LEADER] = partition.replicas;
        return leadership.canLead(partition, preferred) ? { ...partition, leader: preferred } : partition;
      });
      rebalance.catch(outcomeOf);
    });
  });
}
