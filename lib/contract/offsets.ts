export const offsets = {};
