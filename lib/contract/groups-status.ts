/** Worst first: a group or a topic has the worst status of its partitions. */
export const STATUSES = [
  "losing-data",
  "ahead-of-log",
  "stalled",
  "blocked",
  "stopped",
  "falling-behind",
  "rewound",
  "catching-up",
  "unknown",
  "keeping-up",
  "caught-up",
] as const;
export type Status = (typeof STATUSES)[number];

/** Each reason belongs to one status. Worst first, as the statuses are. */
export const STATUS_OF_REASON = {
  lost: "losing-data",
  "will-lose": "losing-data",
  "ahead-of-log": "ahead-of-log",
  stalled: "stalled",
  blocked: "blocked",
  "no-members": "stopped",
  unassigned: "stopped",
  "falling-behind": "falling-behind",
  rewound: "rewound",
  "catching-up": "catching-up",
  unavailable: "unknown",
  measuring: "unknown",
  "maybe-markers": "unknown",
  "keeping-up": "keeping-up",
  "caught-up": "caught-up",
  "no-commit": "unknown",
} as const satisfies Record<string, Status>;
export type ReasonCode = keyof typeof STATUS_OF_REASON;

/**
 * `simple` groups only commit offsets, as those of Flink, Spark and `assign()` do. `consumer` is the
 * protocol of KIP-848, `connect` a cluster of Connect workers, and `other` any further use of group membership.
 */
export const GROUP_TYPES = ["classic", "consumer", "streams", "share", "connect", "simple", "other"] as const;
export type GroupType = (typeof GROUP_TYPES)[number];

/**
 * Where `lagSeconds` comes from: Osprey's sampled end offsets; an `estimate` from the record's own timestamp;
 * or `at-least`, when the record is older than the samples and its timestamp is unknown.
 */
export const LAG_SECONDS_BASES = ["sampled", "estimate", "at-least"] as const;
export type LagSecondsBasis = (typeof LAG_SECONDS_BASES)[number];
