export const ALERT_ERRORS = {
  RULE_NOT_FOUND: [404, "There is no such rule."],
  TOO_MANY_RULES: [409, "There are {limit} rules already. One rule can cover many names with a pattern."],
  CHANNEL_NOT_FOUND: [404, "There is no such channel."],
  SILENCE_NOT_FOUND: [404, "There is no such silence."],
  NO_PREVIEW: [400, "Osprey keeps no history of Kafka Connect, so this rule has no preview."],
} as const;
