export const quotas = {};
