export const TRANSFER_ERRORS = {
  MESSAGE_REFUSED: [400, "The message was not sent, as {problem}."],
  SEND_UNCONFIRMED: [
    504,
    "The cluster did not confirm the message, so it may have arrived. Look before sending it again. {detail}",
  ],
  TOPIC_RESERVED: [
    409,
    "{topic} is an internal topic, and a message from outside could wreck what it holds.",
  ],
  FILE_EMPTY: [400, "The file holds no message."],
  BAD_LINE: [400, "Line {line}: {problem}. Nothing was sent."],
  IMPORT_STOPPED: [
    502,
    "The import stopped after {sent} messages, and {unconfirmed} more may have arrived. All before line {line} were sent. {detail}",
  ],
  REPLAY_REFUSED: [
    400,
    "Offset {offset} of partition {partition} cannot be replayed, as {problem}. Nothing was sent.",
  ],
  SCHEMA_IDS_DIFFER: [
    409,
    "These schema ids are not known to mean the same on {cluster}, so its consumers could misread the messages: {ids}.",
  ],
  MASKING_CHANGED: [409, "It was stopped, as the masking rules for {topic} changed."],
  RECORDS_DELETED: [
    409,
    "It is not whole, as up to {count} messages were deleted from {topic} before they were read.",
  ],
  REPLAY_NOT_FOUND: [404, "There is no such replay."],
  REPLAYS_BUSY: [429, "{count} replays are running, which is the limit. Try again when one has ended."],
  SQL_FAILED: [400, "{problem}"],
  SQL_NOT_JSON: [
    400,
    "Some value is not JSON. Pass over such messages with try_cast(value AS JSON), or find them with WHERE NOT json_valid(value). {problem}",
  ],
  SQL_NOT_A_QUERY: [400, "SQL only reads: give one SELECT statement."],
  SQL_FUNCTION_REFUSED: [400, "{name} is not available, as a query reads only topics."],
  SQL_TOO_SLOW: [
    422,
    "The query was stopped after {time}, and has no result. Narrow it by partition, offset or time.",
  ],
  SQL_TOO_LARGE: [
    422,
    "The query needs more than {size} of memory, and has no result. Narrow it, or keep fewer columns in its joins and sorts.",
  ],
  SQL_BUSY: [429, "{count} queries are running, which is the limit. Try again when one has ended."],
} as const;
