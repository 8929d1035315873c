// Limits that forms show too, kept apart from the schemas so that a page need not load those.

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PAGE_SIZE = 10_000;
