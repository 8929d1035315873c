import type { Broker } from "./broker";
import type { BrokerConfigKey } from "./config/catalogue";
import { IDLE_SESSION_MS } from "./fetch/sessions";
import { expireOffsets } from "./groups/offset-upkeep";
import { needsCheckpoint } from "./log/maintenance";
import type { PartitionLog } from "./log/partition-log";
import { attempt } from "./refusal";
import { type Cancel, repeat } from "./system/clock";

const MIN_INTERVAL_MS = 10;
const IDLE_QUOTA_MS = 3_600_000;

/** Everything that a broker does by the clock. What fails now is tried again at the next round. */
export function startHousekeeping(broker: Broker): Cancel {
  const { configs, groups, transactions, logs, maintenance, metadataLog } = broker;
  const { clock } = broker.host;
  const every = (key: BrokerConfigKey, run: () => void) =>
    repeat(
      clock,
      () => Math.max(MIN_INTERVAL_MS, configs.number(key)),
      () => attempt(run),
    );
  const maintainWhere = (isDue: (log: PartitionLog) => boolean, withCheckpoint = false) => {
    for (const log of [metadataLog, ...logs.all()])
      if (log.active && isDue(log)) maintenance.request(log, withCheckpoint);
  };

  maintenance.start();
  const stops = [
    every("log.retention.check.interval.ms", () => maintainWhere(() => true)),
    every("log.cleaner.backoff.ms", () => maintainWhere((log) => log.config.compacts)),
    every("log.flush.offset.checkpoint.interval.ms", () => maintainWhere(needsCheckpoint, true)),
    every("offsets.retention.check.interval.ms", () => {
      for (const group of groups.groups.values()) expireOffsets(groups, group);
    }),
    every("producer.id.expiration.check.interval.ms", () => {
      const beforeMs = clock.now() - configs.number("producer.id.expiration.ms");
      for (const log of logs.all()) log.producers.expire(beforeMs);
    }),
    every("transaction.remove.expired.transaction.cleanup.interval.ms", () => {
      transactions.expire(clock.now() - configs.number("transactional.id.expiration.ms"));
    }),
    repeat(
      clock,
      () => IDLE_SESSION_MS,
      () => {
        broker.fetchSessions.closeIdle();
        broker.readBuffers.clear();
        broker.quotas.forgetIdle(clock.monotonicMs() - IDLE_QUOTA_MS);
      },
    ),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
