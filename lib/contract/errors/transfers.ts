export const TRANSFER_ERRORS = {} as const;
