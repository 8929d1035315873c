// Apart from the schemas, so that a page need not load those.

export const RESET_TARGETS = [
  "earliest",
  "latest",
  "current",
  "offset",
  "shift-by",
  "datetime",
  "duration",
  "group",
  "csv",
] as const;
export type ResetTarget = (typeof RESET_TARGETS)[number];

export const SKIP_WAIT_SECONDS = { usual: 50, most: 600 };
