export const SCHEMA_ERRORS = {
  REGISTRY_NOT_SET: [404, "The cluster {cluster} has no schema registry in its settings."],
} as const;
