export const CONNECTOR_ERRORS = {
  CONNECT_NOT_SET: [404, "The cluster {cluster} has no Kafka Connect address in its settings."],
  CONNECTOR_INVALID: [400, "The worker refuses these settings. {problems}"],
} as const;
