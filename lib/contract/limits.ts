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

/** In lower case. It has no colon, so that no user looks like a token in the audit log. */
export const USER_NAME = /^[\p{L}\p{N}_]([\p{L}\p{M}\p{N}._@+' -]{0,98}[\p{L}\p{M}\p{N}._-])?$/u;
/** The provider is asked about its user only at sign-in, so their tokens must not outlive that by long. */
export const MAX_TOKEN_DAYS = { local: 365, ldap: 365, oidc: 30 };
/** The file is put together in memory. */
export const MAX_AUDIT_EXPORT = 250_000;

/** In one page of `messages.lines`. */
export const MAX_LINES = 50_000;
