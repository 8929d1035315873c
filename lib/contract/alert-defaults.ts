/** The names that the first rules are stored under. Pages translate one for as long as it is not changed. */
export const DEFAULT_RULE_NAMES = {
  clusterUnreachable: "Cluster unreachable",
  brokerDown: "Broker down",
  offline: "Offline partitions",
  underReplicated: "Under-replicated partitions",
  diskFull: "Disk nearly full",
  dataLoss: "Unread data is being lost",
  stuck: "Consumer stuck",
  behind: "Consumer 15 minutes behind",
  connectorFailed: "Connector failed",
  connectUnreachable: "Kafka Connect unreachable",
} as const;
