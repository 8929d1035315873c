/** What only a broker's metrics endpoint tells. */
export const BROKER_METRICS = [
  "bytesReceived", // bytes a second from producers: measured, where `bytesIn` is estimated
  "bytesOut", // bytes a second to consumers
  "produceRequests", // a second, like the next two
  "fetchRequests",
  "failedRequests",
  "produceSeconds", // the 99th percentile, like the next
  "fetchSeconds",
  "cpuPercent", // of one core
  "memory", // resident bytes
] as const;
export type BrokerMetric = (typeof BROKER_METRICS)[number];

/** What the charts show. */
export const METRICS = [
  "messagesIn", // records a second
  "bytesIn", // bytes a second
  "consumed", // records a second
  "size", // bytes
  "lag", // records
  "lagSeconds",
  ...BROKER_METRICS,
] as const;
export type Metric = (typeof METRICS)[number];

export const SERIES_KINDS = ["cluster", "broker", "topic", "group"] as const;
export type SeriesKind = (typeof SERIES_KINDS)[number];

export const MARK_TYPES = ["rebalance", "leader-change", "config-edit", "offset-reset"] as const;
export type MarkType = (typeof MARK_TYPES)[number];

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** The ranges that end now, in milliseconds. */
export const RANGES = {
  "15m": 15 * MINUTE,
  "1h": HOUR,
  "6h": 6 * HOUR,
  "24h": DAY,
  "7d": 7 * DAY,
  "30d": 30 * DAY,
} as const;
export type Range = keyof typeof RANGES;
