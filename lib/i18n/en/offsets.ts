export const offsets = {} as const;
