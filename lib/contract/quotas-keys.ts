// Apart from the schemas, so that a page need not load those.

export const CLIENT_QUOTAS = [
  "producer_byte_rate",
  "consumer_byte_rate",
  "request_percentage",
  "controller_mutation_rate",
] as const;
export const IP_QUOTAS = ["connection_creation_rate"] as const;
export const QUOTA_KEYS = [...CLIENT_QUOTAS, ...IP_QUOTAS] as const;
export type QuotaKey = (typeof QUOTA_KEYS)[number];
