// The small numbers that stand for something in Kafka's messages.

export const IsolationLevel = { ReadUncommitted: 0, ReadCommitted: 1 } as const;

/** Timestamps that ask ListOffsets for a position instead of a time. */
export const OffsetTimestamp = {
  Latest: -1n,
  Earliest: -2n,
  MaxTimestamp: -3n,
  EarliestLocal: -4n,
  LatestTiered: -5n,
  EarliestPendingUpload: -6n,
} as const;

export const ElectionType = { Preferred: 0, Unclean: 1 } as const;

export const CoordinatorType = { Group: 0, Transaction: 1, Share: 2 } as const;

export const ConfigResourceType = {
  Topic: 2,
  Broker: 4,
  BrokerLogger: 8,
  ClientMetrics: 16,
  Group: 32,
} as const;

export const ConfigOperation = { Set: 0, Delete: 1, Append: 2, Subtract: 3 } as const;

export const ConfigSource = {
  Topic: 1,
  DynamicBroker: 2,
  DynamicDefaultBroker: 3,
  StaticBroker: 4,
  Default: 5,
  Group: 8,
} as const;

export const AclResourceType = {
  Any: 1,
  Topic: 2,
  Group: 3,
  Cluster: 4,
  TransactionalId: 5,
  DelegationToken: 6,
  User: 7,
} as const;

export const AclPatternType = { Any: 1, Match: 2, Literal: 3, Prefixed: 4 } as const;

export const AclPermission = { Any: 1, Deny: 2, Allow: 3 } as const;

export const AclOperation = {
  Any: 1,
  All: 2,
  Read: 3,
  Write: 4,
  Create: 5,
  Delete: 6,
  Alter: 7,
  Describe: 8,
  ClusterAction: 9,
  DescribeConfigs: 10,
  AlterConfigs: 11,
  IdempotentWrite: 12,
  CreateTokens: 13,
  DescribeTokens: 14,
  TwoPhaseCommit: 15,
} as const;

export const OFFSETS_TOPIC = "__consumer_offsets";
export const TRANSACTIONS_TOPIC = "__transaction_state";
/** A schema registry's store, which Kafka does not mark as internal. */
export const SCHEMAS_TOPIC = "_schemas";
