export const CONNECTOR_ERRORS = {} as const;
