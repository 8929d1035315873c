export const acls = {} as const;
