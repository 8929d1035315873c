// Limits that forms show too, kept apart from the schemas so that a page need not load those.

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PAGE_SIZE = 10_000;

export const CLUSTER_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u;
/** The partitions of one reassignment. With the longest names they still fit a request. */
export const MAX_MOVES = 2_000;
/** Bytes a second. */
export const LEAST_THROTTLE = 1024;

/** Of a request, unless its operation declares another limit. */
export const MAX_BODY_BYTES = 2 ** 20;
