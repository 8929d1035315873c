export const MESSAGE_ERRORS = {} as const;
