export const scramUsers = {} as const;
