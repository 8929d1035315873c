export const SCHEMA_ERRORS = {} as const;
