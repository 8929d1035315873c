export const GENERAL_ERRORS = {
  INVALID_INPUT: [400, "{problem}"],
  CROSS_SITE: [403, "Requests from other sites are refused."],
  UNKNOWN_HOST: [
    403,
    "Osprey does not answer as {host}. To allow it, start with --public-url or --allowed-host.",
  ],
  NOT_FOUND: [404, "There is no such operation."],
  TOO_LARGE: [413, "This request may hold at most {limit}."],
  INTERNAL: [500, "Something went wrong inside Osprey. Its log has the details."],
  DATABASE_UNAVAILABLE: [503, "The database is not answering. Sampling goes on, and history will catch up."],
  OSPREY_UNREACHABLE: [503, "Osprey is not answering."],
} as const;
